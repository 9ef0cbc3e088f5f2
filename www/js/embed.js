// Defines <share-tree>. It works as a plain script and as a module, whichever a site's tools write.

import(
  document.currentScript instanceof HTMLScriptElement
    ? new URL("element.js", document.currentScript.src).href
    : "./element.js"
);
