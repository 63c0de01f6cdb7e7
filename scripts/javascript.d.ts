// What the TypeScript checker cannot work out from our JavaScript.

// Selectors are run on our own pages, so they find HTML elements.
interface ParentNode {
  querySelector<E extends Element = HTMLElement>(selectors: string): E;
  querySelectorAll<E extends Element = HTMLElement>(selectors: string): NodeListOf<E>;
}
interface Element {
  closest<E extends Element = HTMLElement>(selectors: string): E;
}

// The example clients install and generate these for themselves.
declare module "@connectrpc/*";
declare module "@grpc/*";
declare module "*_pb.js";

// The editor, whose script comes from a package.
declare const ace: any;
