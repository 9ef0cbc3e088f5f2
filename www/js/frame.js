// Fills frame.html with one figure. Its link and its attributes are all in the fragment.

import { ShareTree } from "./element.js";

/** `src` is not among them: whoever writes the address must not choose what this site fetches. */
const ATTRIBUTES = ["panes", "step", "select", "theme", "autoplay", "editable", "settings", "stage"];

function show() {
  const figure = new ShareTree();
  const options = new URLSearchParams(location.hash.slice(1));
  const lesson = options.get("lesson");
  // Only one of our own, for the same reason.
  if (lesson) figure.setAttribute("lesson", lesson.replace(/[^a-z0-9-]/g, "-"));
  else figure.setAttribute("link", `#tree=${options.get("tree") ?? ""}`);
  for (const [name, value] of options) {
    if (ATTRIBUTES.includes(name)) figure.setAttribute(name, value);
  }
  document.documentElement.dataset.theme = options.get("theme") ?? "";
  // Opened alone, it is a page, and needs a page's landmarks.
  const page = document.createElement(self === top ? "main" : "div");
  if (self === top) page.append(Object.assign(document.createElement("h1"), { textContent: "sharetree" }));
  page.append(figure);
  document.body.replaceChildren(page);
}

addEventListener("hashchange", show);
show();
