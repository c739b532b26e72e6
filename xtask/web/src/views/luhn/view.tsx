// Numbers and files are held in memory alone. Only the choices around them go into the address.

import { Examples, Field, More, Switch } from "../../form/controls";
import { FilePicker, FileWanted, useDrop } from "../../form/file-picker";
import { useForm } from "../../form/form";
import { flag, operands } from "../../run/arguments";
import { Workbench } from "../../ui/workbench";
import { Audit } from "./audit";
import { Check, Complete } from "./number";

const NUMBER = {
  hint: "It stays out of the address, the history and storage.",
  isPrivate: true,
  isOperand: true,
  isRequired: true,
};

const FIELDS = {
  ask: {
    label: "Question",
    options: { check: "Check a number", complete: "Find a check digit", file: "Check a file" },
  },
  number: { ...NUMBER, label: "Number", initial: "4358 9795" },
  payload: { ...NUMBER, label: "Number without its last digit", initial: "4358 979" },
  kind: {
    label: "Kind of number",
    options: {
      any: "Any: the checksum alone",
      card: "Payment card",
      imei: "IMEI of a phone",
      iccid: "ICCID of a SIM card",
      isin: "ISIN of a security",
      npi: "US National Provider Identifier",
      sin: "Canadian Social Insurance Number",
      siren: "French SIREN",
      siret: "French SIRET",
      personnummer: "Swedish personnummer",
      "za-id": "South African ID",
      "il-id": "Israeli ID",
      plain: "Any, whatever a heading says",
    },
  },
  column: {
    label: "Column",
    placeholder: "find it",
    hint: "Headings or numbers, such as 2,3",
    isPrivate: true,
  },
  sheet: { label: "Sheet", placeholder: "find it", isPrivate: true },
  encoding: { label: "Encoding", placeholder: "UTF-8", hint: "Such as shift_jis", isPrivate: true },
  "header-line": {
    label: "Line of the headings",
    placeholder: "find it",
    hint: "0 for none",
    isPrivate: true,
  },
  "multiline-cells": {
    label: "Line breaks in cells",
    options: { "": "Find out", yes: "Yes", no: "No" },
    isPrivate: true,
  },
  repeats: {
    label: "Duplicates",
    options: { pass: "Pass", fail: "Fail" },
    switches: { fail: "duplicates" },
  },
};

const ASKED = {
  check: ["number", "kind"],
  complete: ["payload", "kind"],
  file: ["kind", "column", "repeats"],
} as const;

/** How a file is laid out, where the program cannot tell. */
const LAYOUT = ["sheet", "encoding", "header-line", "multiline-cells"] as const;

const WIDE = ["number", "payload", "kind"];

/** Numbers that card networks publish for tests, two of them spoilt. */
const SAMPLE_FILE = new File(
  [
    `Name,Card
Ada,4111 1111 1111 1111
Ben,4111 1111 1111 1112
Cy,5555 5555 5555 4444
Di,4.11111E+15
Eve,3782 822463 10005
`,
  ],
  "example.csv",
);

const EXAMPLES = {
  "A test card": { kind: "card", number: "4111 1111 1111 1111", payload: "4111 1111 1111 111" },
  "Two digits swapped": { number: "4358 9759" },
  "Spoilt by Excel": { kind: "card", number: "4.11111E+15", payload: "4111 1111 1111 111" },
  "An ISIN": { kind: "isin", number: "US0378331005", payload: "US037833100" },
} as const;

export function Luhn() {
  const form = useForm(FIELDS, {
    example: {},
    shown: ({ ask }) => ["ask", ...ASKED[ask], ...(ask === "file" ? LAYOUT : [])],
    adjust: ({ ask }) =>
      ask === "file"
        ? { kind: { options: { ...FIELDS.kind.options, any: "As its heading says" } } }
        : {},
  });
  const { files } = form;
  const { ask, kind, number, payload } = form.values;
  const command = [
    ...["luhn", ask, ...flag("kind", kind === "any" ? "" : kind.replace("plain", "any"))],
    ...form.flags("column", "repeats", ...LAYOUT),
  ];

  // What was said of the last file does not hold for the next.
  const unsaid = Object.fromEntries(["column", ...LAYOUT].map((name) => [name, ""]));
  const load = (files: File[]) => form.set({ ask: "file", ...unsaid }, "push", files);
  const isOver = useDrop(load);
  const question = (
    <>
      {ask === "file" && (
        <FilePicker
          files={files}
          hint="Lists, CSV or spreadsheets."
          isOver={isOver}
          onPick={load}
          multiple
        />
      )}
      {ASKED[ask].map((name) => (
        <Field key={name} form={form} name={name} wide={WIDE.includes(name)} />
      ))}
      {ask === "file" && (
        <More
          label="Sheet, encoding and headings"
          isUsed={LAYOUT.some((name) => form.values[name])}
        >
          {LAYOUT.map((name) => (
            <Field key={name} form={form} name={name} />
          ))}
        </More>
      )}
    </>
  );
  const aside = ask === "check" && (
    <Examples examples={EXAMPLES} onPick={(example) => form.fill(example)} />
  );
  return (
    <>
      <Switch form={form} name="ask" tabs />
      <Workbench form={form} question={question} aside={aside}>
        {ask === "check" && (
          <Check
            args={[...command, "--explain", ...operands(number)]}
            onPick={(number) => form.set({ number })}
          />
        )}
        {ask === "complete" && <Complete args={[...command, ...operands(payload)]} />}
        {ask === "file" && files.length === 0 && (
          <FileWanted onSample={() => load([SAMPLE_FILE])} />
        )}
        {ask === "file" && files.length > 0 && (
          <Audit args={[...command, ...operands(...files.map(({ name }) => name))]} files={files} />
        )}
      </Workbench>
    </>
  );
}
