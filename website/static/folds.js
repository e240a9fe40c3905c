// Opens the fold that a link points into.
(() => {
  function reveal(hash) {
    const target = document.getElementById(decodeURIComponent(hash.slice(1)));
    const fold = target?.closest("details:not([open])");
    if (!fold) return;
    fold.open = true;
    target.scrollIntoView();
  }

  reveal(location.hash);
  addEventListener("hashchange", () => reveal(location.hash));
  // A link to where the reader already is changes no hash, though they may have closed the fold since.
  addEventListener("click", ({ target }) => target.closest("a")?.href === location.href && reveal(location.hash));
})();
