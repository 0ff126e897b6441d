import { expect, test } from "vitest";
import { isForeign, sentenceLanguages } from "../../server/src/spelling/language";
import { Lexicon } from "../../server/src/spelling/lexicon/lexicon";
import { splitSpacedWords } from "../../server/src/spelling/spaced-words";
import { models } from "../support/shipped";

const lexicon = Lexicon.open(models.roles.detector.lexicon);

function unread(text: string): string {
  const words = splitSpacedWords(text);
  const marks = sentenceLanguages(lexicon, words).map(isForeign);
  return words.flatMap(({ text }, index) => (marks[index] ? [text] : [])).join(" ");
}

test.each([
  "Das Programm konnte diese Datei nicht öffnen",
  "Impossible de modifier la configuration actuelle",
  "La conexión terminó antes de tiempo",
  "Questa opzione richiede almeno un argomento",
  "Het bestand kon helaas niet worden gevonden",
  "Filen kunde inte skrivas till disken",
  "Nie udało się otworzyć wybranego pliku",
  "Dosya açılırken beklenmeyen bir hata oluştu",
])("another language is left unread: %s", (text) => expect(unread(text)).toBe(text));

test.each([
  "Thsi kitchin was buflt by Johann Nepomuk",
  "She felte suprme joy",
  "Recieve seperate mesage attachements",
  "We met José Gonçalves and Zoë Müller in São Paulo to recieve it",
  "Los Angeles and Las Vegas recieve visitors",
  "Thecommittee metlastweek andagreed onanewplan",
])("English is read, however it is spelled: %s", (text) => expect(unread(text)).toBe(""));

test("a sentence too short to tell goes with its paragraph", () => {
  expect(unread("Wir haben die Datei nicht gefunden. Tut mir leid")).toBe(
    "Wir haben die Datei nicht gefunden . Tut mir leid",
  );
  expect(unread("We did not find the file. Soo sory")).toBe("");
});
