const PRICE = /(?<![\\$])\$(?=\d[\d,.]*[kKM]?(?![\w,.^$\\{]| *[-+=*/\\^<>]))/g;

/** The parsers' math extensions take all between two dollar signs for math, so the sign of a price is escaped first. */
export function withEscapedPrices(source: string): string {
  return source.replace(PRICE, "\\$");
}
