import { Readable } from "node:stream";

const workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** A CSV file or a workbook, by its name. */
export function download(filename: string, pieces: AsyncIterable<string> | Buffer[]): Response {
  return new Response(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream, {
    headers: {
      "content-type": filename.endsWith(".xlsx") ? workbookType : "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${filename}"`,
      "cache-control": "private, no-store",
    },
  });
}
