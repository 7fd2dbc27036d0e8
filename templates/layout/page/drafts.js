// What the browser keeps of a student's typing: one item for each part, so that two tabs cannot wipe each other's.

export class Drafts {
  /** False once the browser has refused to keep something. */
  isKeeping = true;

  /** `sheets` has this sheet's code and then the earlier ones', each with the labels that its parts had. */
  constructor(student, sheets) {
    this.student = student;
    this.sheets = sheets;
    this.code = sheets[0][0];
  }

  #key = (code, label) => JSON.stringify(["workings", this.student, code, label]);

  #read(key) {
    try {
      const state = JSON.parse(localStorage.getItem(key));
      return Array.isArray(state) ? state : null;
    } catch (error) {
      this.isKeeping &&= error instanceof SyntaxError;
      return null;
    }
  }

  /** The keys of all that was typed on one sheet. */
  #keys(code) {
    const start = this.#key(code, "").slice(0, -2);
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(start));
    } catch {
      return [];
    }
  }

  get(label) {
    const keys = this.sheets.flatMap(([code, labels]) => (labels[label] ? [this.#key(code, labels[label])] : []));
    return keys.map((key) => this.#read(key)).find(Boolean);
  }

  set(label, state) {
    try {
      localStorage.setItem(this.#key(this.code, label), JSON.stringify(state));
    } catch {
      this.isKeeping = false;
    }
  }

  /** Whether something was typed on an earlier sheet, and nothing yet on this one. */
  get areAllEarlier() {
    return this.sheets.findIndex(([code]) => this.#keys(code).length) > 0;
  }

  forget() {
    for (const key of this.sheets.flatMap(([code]) => this.#keys(code))) localStorage.removeItem(key);
  }
}
