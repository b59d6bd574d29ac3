// @ts-check
// The process in which one photo is decoded. Plain JavaScript, so that it runs alike from source and installed.
import sharp from "sharp";

/** @import { DecoderAnswer, DecoderJob } from "./resize-photo" */

// `process.exit` would wait for the decoding thread.
const stop = () => process.kill(process.pid, "SIGKILL");

sharp.cache(false);
sharp.concurrency(1);
process.once("disconnect", stop);
process.once("message", async (/** @type {DecoderJob} */ job) => {
  // No header tells what a file will take, so it is watched.
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    if (process.memoryUsage.rss() > job.maxMemoryBytes || user + system > job.maxCpuSeconds * 1e6) stop();
  }, 5);
  process.send?.(await decode(job).catch((error) => ({ damage: String(error) })));
});

/**
 * Decodes once. Only bare pixels reach the encoder, so no metadata can.
 * @param {DecoderJob} job
 * @returns {Promise<DecoderAnswer>}
 */
async function decode({ file, widths, maxPixels, maxSide }) {
  // Some phones write JPEGs with harmless warnings.
  const photo = sharp(file, { autoOrient: true, failOn: "error", limitInputPixels: false });
  const { width, height } = await photo.metadata();
  if (Math.max(width, height) > maxSide || width * height > maxPixels) return { tooLarge: { width, height } };

  const widest = Math.max(...widths);
  const { data, info } = await photo
    .resize(widest, widest * 2, { fit: "inside", withoutEnlargement: true })
    .flatten({ background: "white" })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const sizes = [];
  for (const width of widths) {
    const smaller = sharp(data, { raw: info }).resize({ width, withoutEnlargement: true });
    sizes.push({ width, webp: await smaller.webp().toBuffer() });
  }
  return { sizes };
}
