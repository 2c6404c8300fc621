use tracing::Level;

const VARIABLE: &str = "CORELAB_LOG";

/// Logs to stderr, at the level that the environment names. A server must start whatever that is.
pub fn start_log() {
    let Some(written) = std::env::var(VARIABLE).ok().filter(|value| !value.is_empty() && value != "off") else {
        return;
    };
    let level = written.parse::<Level>();
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(*level.as_ref().unwrap_or(&Level::INFO))
        .init();
    if level.is_err() {
        tracing::warn!("{VARIABLE} takes error, warn, info, debug or trace, not {written:?}");
    }
}
