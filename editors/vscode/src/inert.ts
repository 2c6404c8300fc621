// A warrior's name and path are a stranger's text, and VS Code reads markup in places.

/** For the status bar and for pickers, where `$(name)` is an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** For notifications, where `[text](command:name)` is a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}
