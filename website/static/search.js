// The search dialog. It loads the index when it first opens; ranking.js orders the results.
(() => {
  const root = new URL(".", document.currentScript.src);
  const dialog = document.getElementById("search");
  const [box, status, list] = ["textarea", "[role=status]", "ol"].map((selector) => dialog.querySelector(selector));
  const KINDS = { row: " › Common errors", cell: " › A cell's output" };
  const MOST_RESULTS = 20;
  let script, search;

  function open() {
    dialog.showModal();
    box.select();
    if (script) return;
    script = element("script");
    script.src = new URL("search-index.js", root);
    script.onload = () => {
      search = searchOf(SEARCH_INDEX);
      show();
    };
    script.onerror = () => (status.textContent = "The search index did not load. Reload the page.");
    document.head.append(script);
  }

  function element(name, ...children) {
    const made = document.createElement(name);
    made.append(...children);
    return made;
  }

  function excerpt(text) {
    const [word] = box.value.toLowerCase().match(/\w{3,}/) ?? [""];
    const start = text.length > 200 ? text.lastIndexOf(" ", text.toLowerCase().indexOf(word) - 60) + 1 : 0;
    return `${start ? "… " : ""}${text.slice(start, start + 200)}${text.length > start + 200 ? " …" : ""}`;
  }

  function result({ kind, url, page, title, text, fix }) {
    const place = element("small", page + (KINDS[kind] ?? ""));
    const link = element("a", place, element("strong", title.replaceAll("`", "")), element("p", excerpt(text)));
    if (fix) link.append(element("p", element("b", "Fix: "), fix));
    link.href = new URL(url, root);
    return element("li", link);
  }

  function show() {
    if (!search) return;
    const found = search(box.value).slice(0, MOST_RESULTS);
    list.replaceChildren(...found.map(result));
    status.textContent = box.value.trim() && !found.length ? "Nothing in the course matches this." : "";
  }

  document.getElementById("open-search").onclick = open;
  box.oninput = show;
  dialog.onclick = ({ target }) => (target === dialog || target.closest("a")) && dialog.close();
  dialog.onkeydown = (event) => {
    event.stopPropagation(); // the theme has keys of its own
    const stops = [box, ...list.querySelectorAll("a")];
    const inLongText = event.target === box && box.value.includes("\n", box.selectionEnd);
    const step = inLongText ? 0 : { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && stops[stops.indexOf(event.target) + step];
    if (next) next.focus();
    else if (event.key === "Enter" && event.target === box && !event.shiftKey) stops[1]?.click();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" && !(event.key === "k" && (event.ctrlKey || event.metaKey))) return;
    event.preventDefault();
    open();
  });
})();
