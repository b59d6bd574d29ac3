export const maxPhotoMegabytes = 15;
export const maxPhotoBytes = maxPhotoMegabytes * 1024 * 1024;
export const maxPhotoMegapixels = 120;
export const maxPhotoSide = 20_000;
