import { text } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTable } from "@/lib/platform/spreadsheet/read-table";
import { writeTable } from "@/lib/platform/spreadsheet/write-table";

const columns = ["name", "day_price"];

async function read(content, { chunkSize = 1000, ...shape } = {}) {
  const bytes = Buffer.from(content);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkSize) chunks.push(bytes.subarray(at, at + chunkSize));
  const table = await readTable(chunks, { knownColumns: columns, ...shape });
  const rows = [];
  for await (const row of table.rows) rows.push([row.number, ...columns.map(row.cell)]);
  return rows;
}

describe("reading", () => {
  test.each([
    ["commas", 'name,day_price\nLiège à,"12,50"\n', 2],
    ["semicolons and CRLF", "name;day_price\r\nLiège à;12,50\r\n", 2],
    ["tabs and CR", "name\tday_price\rLiège à\t12,50", 2],
    ["a byte-order mark before a quote", '\uFEFF"name";"day_price"\n"Liège à";"12,50"', 2],
    ["headings in another case and order", " Day Price ; NAME\n12,50 ; Liège à ", 2],
    ["spaces around quotes", 'name , day_price\n "Liège à" , "12,50" \n', 2],
    ["a title and empty rows", "Garages, 2027\n\n;\nname;day_price\n \n;\nLiège à;12,50\n;\n\n", 7],
    ["a separator hint", "sep=;\nname;day_price\nLiège à;12,50", 3],
  ])("%s", async (_, content, row) => {
    expect(await read(content)).toEqual([[row, "Liège à", "12,50"]]);
    expect(await read(content, { chunkSize: 1 })).toEqual([[row, "Liège à", "12,50"]]);
  });

  test("a line break in a cell does not count as a row", async () => {
    expect(await read('name,day_price\n"a\nb",1\nc,2')).toEqual([
      [2, "a\nb", "1"],
      [3, "c", "2"],
    ]);
  });

  test("a file without a header is read by the given layout", async () => {
    const headerless = { delimiter: "\t", quoted: false, columns };
    expect(await read('"De Zon\t8\n', { headerless })).toEqual([[1, '"De Zon', "8"]]);
  });

  test.each([
    ["Windows-1252", Buffer.from("day_price,name\n1,Gent\n2,Liège\n", "latin1"), "table_encoding", 3, "name"],
    ["UTF-16", Buffer.from("\uFEFFname,day_price\n", "utf16le"), "table_encoding", 1, "A"],
    ["an open quote", 'name,day_price\n\nGent,1\nMons,"2\nNamur,3\n', "table_quote", 4, "B"],
    ["an endless cell", `name,day_price\n${"x".repeat(300_000)}`, "table_row_size", 2, "A"],
  ])("%s is refused by row and column", async (_, content, reason, row, column) => {
    await expect(read(content)).rejects.toMatchObject({ reason, details: { params: { row, column } } });
  });
});

describe("writing", () => {
  const write = (rows, dialect = "plain") => text(writeTable(columns, rows, dialect));

  test.each(["=1+1", "+32 470", "-2+3", "@SUM(A1)", " =1", "＝1"])("%s stays text", async (name) => {
    expect(await write([{ name, day_price: null }])).toBe(`name,day_price\n'${name},\n`);
  });

  test.each([
    ["0614", "'0614"],
    ["123456789012", "'123456789012"],
    ["9000", "9000"],
  ])("%s is written as %s for a spreadsheet, and as it is for a program", async (name, marked) => {
    expect(await write([{ name, day_price: null }], "belgian")).toContain(`\n${marked};`);
    expect(await write([{ name, day_price: null }])).toContain(`\n${name},`);
  });

  test("amounts stay numbers, in the dialect's notation", async () => {
    const rows = [{ name: "a;b", day_price: { cents: -1250 } }];
    expect(await write(rows)).toBe('name,day_price\n"a;b",-12.50\n');
    const pieces = [];
    for await (const piece of writeTable(columns, rows, "belgian")) pieces.push(piece);
    expect(pieces.join("")).toBe('\uFEFFname;day_price\r\n"a;b";-12,50\r\n');
  });

  test("any trimmed text reads back as it was written", async () => {
    const unit = fc.constantFrom(..."'\"=+-@01a,;|\t\n é");
    const cell = fc.string({ unit, maxLength: 6 }).map((value) => value.trim());
    await fc.assert(
      fc.asyncProperty(cell, fc.constantFrom("plain", "belgian"), async (name, dialect) => {
        expect(await read(await write([{ name, day_price: 1 }], dialect))).toEqual([[2, name, "1"]]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
