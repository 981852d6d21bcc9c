// Refuses what is too large before it is sent, so that nothing typed into the form is lost.
const form = document.getElementById("upload");
const { file, text, name } = form.elements;
const { maxFile, maxText, largeFile, largeText } = form.dataset;

file.addEventListener("change", () => {
  const [chosen] = file.files;
  file.setCustomValidity(chosen?.size > Number(maxFile) ? largeFile : "");
  file.reportValidity();
  if (chosen && name && !name.value) name.value = chosen.name.replace(/\.\w+$/, "").slice(0, 80);
});

text.addEventListener("input", () => {
  const size = new Blob([text.value.replaceAll("\n", "\r\n")]).size;
  text.setCustomValidity(size > Number(maxText) ? largeText : "");
});
