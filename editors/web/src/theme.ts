/** Tells the shared style sheets and views of the system's theme, in the way that VS Code does. */
export function followTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    document.body.className = dark.matches ? "vscode-dark" : "vscode-light";
    // The view reads its colours again when the root's style changes.
    document.documentElement.style.colorScheme = dark.matches ? "dark" : "light";
  };
  dark.onchange = apply;
  apply();
}
