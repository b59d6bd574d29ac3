export type PictureSource = [small: string, medium: string, large: string, note: string];

export interface PictureProps {
  source: PictureSource;
  alt: string;
  sizes: string;
  /** Shown without scrolling. */
  eager?: boolean;
  /** Fills the left edge of a card. */
  thumbnail?: boolean;
}

export function Picture({
  source: [small, medium, large, note],
  alt,
  sizes,
  eager,
  thumbnail,
}: PictureProps) {
  return (
    <div className={thumbnail ? "picture picture-thumbnail" : "picture aspect-3/2 rounded-2xl"}>
      <img
        src={medium}
        srcSet={`${small} 320w, ${medium} 640w, ${large} 1280w`}
        sizes={sizes}
        alt={alt}
        loading={eager ? "eager" : "lazy"}
      />
      {note && <span>{note}</span>}
    </div>
  );
}
