// Tell a browser that cannot show the page so. This is ES5 and no module, so that any can run it.

document.getElementById("too-old").hidden =
  "CSS" in window &&
  "HTMLDialogElement" in window &&
  CSS.supports("container-type", "size") &&
  CSS.supports("height", "1dvh") &&
  CSS.supports("selector(:has(a))");
