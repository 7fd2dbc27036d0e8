// For a page that is only read: a solution, or returned feedback.
import { signOverflow } from "./overflow.js";

signOverflow(document);
