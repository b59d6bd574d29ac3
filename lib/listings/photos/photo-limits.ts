/** What a 200-megapixel phone writes. */
export const maxPhotoMegabytes = 60;
export const maxPhotoBytes = maxPhotoMegabytes * 1024 * 1024;
export const maxPhotoMegapixels = 210;
export const maxPhotoSide = 20_000;

/** For the process that decodes one photo, Node itself included. */
export const decoderLimits = { megabytes: 300, cpuSeconds: 20 };

/** For all the files that one server is receiving or has yet to decode. */
export const maxWaitingBytes = 1024 * 1024 * 1024;
