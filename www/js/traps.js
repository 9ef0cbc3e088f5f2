// Notices that the program has stopped. Nothing in it can be called after that.

/** @param {(error: Error) => void} tell */
export function onTrap(tell) {
  /** @param {unknown} error A stack that overflows inside the program is a RangeError. */
  const look = (error) => (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) && tell(error);
  addEventListener("error", (event) => look(event.error));
  addEventListener("unhandledrejection", (event) => look(event.reason));
}
