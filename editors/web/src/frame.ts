import { byId } from "../../vscode/webview/dom";
import { Emitter } from "./events";

/** A frame has loaded. Keys and drags in it do not reach the page's own window. */
export const onFrame = new Emitter<[window: Window]>();

/** One of the extension's webviews, in an iframe, with the messages that it has there. */
export class Frame<To, From extends { type: string }> {
  readonly element: HTMLIFrameElement;

  constructor(id: string, page: string, receive: (message: From) => unknown) {
    this.element = byId(id, HTMLIFrameElement);
    addEventListener("message", ({ source, data }: MessageEvent<From>) => {
      const { contentWindow } = this.element;
      if (!contentWindow || source !== contentWindow) return;
      if (data.type === "ready") onFrame.emit(contentWindow);
      receive(data);
    });
    this.element.src = page;
  }

  post(message: To): void {
    this.element.contentWindow?.postMessage(message, location.origin);
  }

  control(id: string): HTMLElement | null | undefined {
    return this.element.contentDocument?.getElementById(id);
  }
}
