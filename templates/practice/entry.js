// The text that the boxes of entry.html.j2 stand for, on a sheet and on the practice page.
function fieldsIn(element) {
  return [...element.querySelectorAll("input, textarea")];
}

function answerIn(part) {
  function cell(field) {
    const text = field.value.trim();
    return !text ? "?" : /[,;]/.test(text) ? `(${text})` : text;
  }

  const { shape } = part.dataset;
  if (shape === "choice") return part.querySelector(":checked")?.value ?? "";
  if (shape === "text") return fieldsIn(part)[0].value.trim().replace(/\r?\n/g, "\n    ");
  if (fieldsIn(part).every((field) => !field.value.trim())) return "";
  const rows = [...part.querySelectorAll("tbody tr")].map((row) => `[${fieldsIn(row).map(cell).join(", ")}]`);
  return shape === "vector" ? rows[0] : `[${rows.join(", ")}]`;
}
