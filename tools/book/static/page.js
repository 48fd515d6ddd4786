// A page of the book.

const contents = document.querySelector("#contents");
contents.addEventListener("click", ({ target }) => {
  if (target.closest("a")) contents.togglePopover(false);
});
