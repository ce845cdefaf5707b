// The types that several of the page's modules share. JSDoc uses them with no import, for example
// as `Page.Screen`. The types of the API's answers are generated, in types.d.ts.

declare namespace Page {
  /** The element that `h` builds for a selector: HTMLButtonElement for "button.main". */
  type ElementFor<Selector> = Selector extends `${infer Tag}.${string}`
    ? ElementFor<Tag>
    : Selector extends keyof HTMLElementTagNameMap
      ? HTMLElementTagNameMap[Selector]
      : HTMLElement;

  /** A failed request. `status` is HTTP's, or 0 if nothing answered. */
  type Failure = Error & { status: number; field?: string };

  /** What the router gives to a screen's function. */
  interface Visit<Preloaded = undefined> {
    /** The variable parts of the address, such as a table's id. */
    params: string[];
    query: URLSearchParams;
    /** An answer that the previous screen already had, which saves a request. */
    preloaded?: Preloaded;
    /** Aborted when the person leaves the screen. */
    signal: AbortSignal;
  }

  /** What a screen's function returns. */
  interface Screen {
    title?: string;
    /** The top bar, if it needs more than the title. */
    bar?: unknown;
    content: unknown;
    /** Called once the content is in the document. */
    shown?: () => void;
    /** For a screen that works with no connection: the `preloaded` that reopens it. */
    resume?: () => unknown;
  }
}

/** The server and the app's build generate this from the catalogues: each language's name by tag. */
// biome-ignore lint/correctness/noUnresolvedImports: there is no such file in the source
declare module "*/languages/index.js" {
  const names: Record<string, string>;
  export default names;
}
