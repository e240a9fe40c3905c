// The search reads : - + ^ ~ and * as operators, and error messages are full of them. Of pasted text, keep the words.
document.addEventListener(
  "input",
  ({ target, inputType, data }) => {
    if (target.name !== "query" || !(inputType === "insertFromPaste" || data?.length > 1)) return;
    target.value = [...new Set(target.value.match(/\w{2,}/g))].join(" ");
    target.dispatchEvent(new KeyboardEvent("keyup")); // the theme listens for keys, and a paste may come from the mouse
  },
  true,
);
