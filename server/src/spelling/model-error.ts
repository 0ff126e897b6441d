/** A model that is missing, damaged or too new. The message is one line. */
export class ModelError extends Error {}
