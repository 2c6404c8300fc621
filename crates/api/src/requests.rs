//! The operations that an editor or a page can ask for by name. docs/reference/language-server.md describes
//! them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

use crate::{Context, Error, Operation};

macro_rules! requests {
    ($($method:tt => $module:ident::$request:ident,)*) => {
        pub const METHODS: &[&str] = &[$($method),*];

        pub fn answer(method: &str, params: &Value, context: &Context<'_>) -> Result<Value, Error> {
            match method {
                $($method => carry::<crate::$module::$request>(params, context),)*
                _ => Err(Error::Usage(format!("there is no request {method}"))),
            }
        }

        /// Each request's parameters and reply, from which the clients' types are made.
        #[derive(TS)]
        #[allow(non_snake_case, reason = "a field is named after its type")]
        pub struct Operations {
            $(#[ts(rename = $method)] pub $request: (crate::$module::$request, <crate::$module::$request as Operation>::Reply),)*
        }
    };
}

requests! {
    "corelab/glossary" => glossary::ListTerms,
    "corelab/course" => course::ListLessons,
    "corelab/startLesson" => course::StartLesson,
    "corelab/lesson" => course::ShowLesson,
    "corelab/judgeLesson" => course::JudgeLesson,
    "corelab/lessonPicture" => course::DrawLesson,
    "corelab/hills" => hills::ListHills,
    "corelab/setHill" => hills::SetHill,
    "corelab/opponents" => opponents::ListOpponents,
    "corelab/bundledOpponents" => opponents::ListBundled,
    "corelab/strangers" => opponents::FindStrangers,
    "corelab/configWithOpponents" => opponents::WriteOpponents,
    "corelab/tests" => testing::Tests,
    "corelab/link" => sharing::MakeLink,
    "corelab/openLink" => sharing::OpenLink,
    "corelab/battle" => battle::PlayBattle,
    "corelab/tryLaunch" => launch::TryLaunch,
    "corelab/levels" => files::ListLevels,
    "corelab/decode" => files::Decode,
}

fn carry<O: Operation<Reply: Serialize> + DeserializeOwned>(
    params: &Value,
    context: &Context<'_>,
) -> Result<Value, Error> {
    let request = O::deserialize(params).map_err(|error| Error::Usage(error.to_string()))?;
    serde_json::to_value(request.run(context)?).map_err(|error| Error::Input(error.to_string()))
}
