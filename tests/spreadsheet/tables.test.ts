import { text } from "node:stream/consumers";
import fc from "fast-check";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readTable } from "@/lib/platform/spreadsheet/read-table";
import { writeTable } from "@/lib/platform/spreadsheet/write-table";
import { writeWorkbook } from "@/lib/platform/spreadsheet/write-workbook";
import { editSheet, workbook } from "./support";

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
    ["Unicode text", Buffer.from("\uFEFFname\tday_price\r\nLiège à\t12,50\r\n", "utf16le"), 2],
    ["big-endian UTF-16", Buffer.from("\uFEFFname;day_price\nLiège à;12,50", "utf16le").swap16(), 2],
    ["HTML in a title", '<meta charset="latin1">\nname;day_price\nLiège à;12,50', 3],
    ["a title of two lines", '"Garages\r\nin Liège";\r\n\r\nname;day_price\r\nLiège à;12,50', 4],
    ["a heading of two lines", 'name;day_price;"my\nnotes"\nLiège à;12,50', 2],
    ["more commas than semicolons", 'Name, "a", b, c\nname;day_price;x, y, z\nLiège à;12,50;1, 2, 3', 3],
    ["mixed line endings", "name|day_price\r\r\n\nLiège à|12,50\n", 4],
    ["49 rows above the header", `${"a\n".repeat(49)}name;day_price\nLiège à;12,50`, 51],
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
    const late = await read(`${"Gent\t1\n".repeat(60)}"De Zon\t8\n"De ""Maan"""\t"9,5"`, { headerless });
    expect(late.slice(60)).toEqual([
      [61, '"De Zon', "8"],
      [62, 'De "Maan"', "9,5"],
    ]);
  });

  test("a header under row 50 is not looked for", async () => {
    const file = [Buffer.from(`${"\n".repeat(50)}name;day_price\nGent;1`)];
    expect((await readTable(file, { knownColumns: columns })).columns).toEqual([]);
  });

  test("the rows before an error are still given", async () => {
    const file = [Buffer.from(`name,day_price\nGent,1\n${"x".repeat(300_000)}`)];
    const { rows } = await readTable(file, { knownColumns: columns });
    expect((await rows.next()).value.cell("name")).toBe("Gent");
    await expect(rows.next()).rejects.toThrow("invalid_input.table_row_size");
  });

  test.each([
    ["Windows-1252", Buffer.from("day_price,name\n1,Gent\n2,Liège\n", "latin1"), "table_encoding", 3, "name"],
    [
      "a euro sign in Windows-1252",
      Buffer.from("name;day_price\nGent;\x80 2", "latin1"),
      "table_encoding",
      2,
      "day_price",
    ],
    ["an open quote", 'name,day_price\n\nGent,1\nMons,"2\nNamur,3\n', "table_quote", 4, "B"],
    ["an endless cell", `name,day_price\n${"x".repeat(300_000)}`, "table_row_size", 2, "A"],
  ])("%s is refused by row and column", async (_, content, reason, row, column) => {
    await expect(read(content)).rejects.toMatchObject({ reason, details: { params: { row, column } } });
  });
});

describe("workbooks", () => {
  const simple = () => workbook({ Spots: [columns, ["Gent", 1]] });

  test("rows keep their numbers, and cells read as a CSV file would show them", async () => {
    const rows = [
      ["Garages"],
      [],
      [null, " Day Price", "NAME"],
      [null, 0.1 + 0.2, " Liège ", "a remark"],
      [],
      [null, 1e16, new Date("2027-01-12")],
    ];
    expect(await read(await workbook({ Empty: [columns], Spots: rows }))).toEqual([
      [4, "Liège", "0.3"],
      [6, "2027-01-12", "1E+16"],
    ]);
  });

  test("a formula gives its value, and its error is not taken for an empty cell", async () => {
    const cells = '<c r="A3" t="e"><f>NA()</f><v>#N/A</v></c><c r="B3"><f>B2*2</f><v>2</v></c>';
    const book = editSheet(await simple(), (xml) =>
      xml.replace("</sheetData>", `<row r="3">${cells}</row>$&`),
    );
    expect((await read(book))[1]).toEqual([3, "#N/A", "2"]);
  });

  test("a number that is shown with zeros in front keeps them", async () => {
    const row = [
      { value: 614, format: "0000" },
      { value: 12, format: "0.00" },
    ];
    expect(await read(await workbook({ Spots: [columns, row] }))).toEqual([[2, "0614", "12"]]);
  });

  test("two sheets with the columns are refused by name", async () => {
    const rows = [columns, ["Gent", 1]];
    await expect(read(await workbook({ Old: rows, New: rows }))).rejects.toMatchObject({
      reason: "table_sheets",
      details: { params: { sheets: "Old, New" } },
    });
  });

  test.each([
    ["half a workbook", async () => (await simple()).subarray(0, 900)],
    ["another archive", () => zipSync({ "content.xml": Buffer.from("<a/>") })],
    ["an .xls file", () => Buffer.from("d0cf11e0a1b11ae1".padEnd(1024, "0"), "hex")],
  ])("%s is refused", async (_, make) => {
    await expect(read(await make())).rejects.toThrow("invalid_input.table_workbook");
  });

  test("a small workbook that unpacks to over 100 MB is refused", async () => {
    const book = editSheet(await simple(), (xml) => xml + " ".repeat(100 * 2 ** 20));
    expect(book.length).toBeLessThan(2 ** 20);
    await expect(read(book)).rejects.toThrow("too_large.table_workbook");
  });

  test("a cell in the sheet's far corner cannot take the server's memory", async () => {
    const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
    const book = editSheet(await simple(), (xml) => xml.replace("</sheetData>", `${corner}$&`));
    await expect(read(book)).rejects.toThrow("too_large.table_workbook");
    expect(await read(await simple())).toEqual([[2, "Gent", "1"]]);
  });

  test("text is written as text, and reads back", async () => {
    const names = ["=1+1", "0614", "12/1", "'0614", '="a"', "<a> & _x000D_", "a\nb"];
    const book = await writeWorkbook(
      columns,
      names.map((name) => ({ name, day_price: { cents: 1250 } })),
      ["name"],
    );
    expect(await read(book)).toEqual(names.map((name, index) => [index + 2, name, "12.5"]));
    expect(strFromU8(unzipSync(book)["xl/worksheets/sheet1.xml"])).not.toContain("<f>");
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
    ["12/1", "'12/1"],
    ["12-3", "'12-3"],
    ["12 A", "'12 A"],
    ["1E5", "'1E5"],
    ["9000", "9000"],
    ["12A", "12A"],
    ["2027-04-22", "2027-04-22"],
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
    const unit = fc.constantFrom(..."'\"=+-@01a/.,;|\t\n é");
    const cell = fc.string({ unit, maxLength: 6 }).map((value) => value.trim());
    await fc.assert(
      fc.asyncProperty(cell, fc.constantFrom("plain", "belgian"), async (name, dialect) => {
        expect(await read(await write([{ name, day_price: 1 }], dialect))).toEqual([[2, name, "1"]]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
