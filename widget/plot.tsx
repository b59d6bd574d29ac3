import { Flag } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import type { ResultMap, ToolResult } from "@/lib/mcp/search/tool-result";
import { layOutPlot, pinWidthFor } from "./plot-layout";
import { useView } from "./view";

interface PlotProps {
  result: ToolResult;
  map: ResultMap;
  activeId?: string;
  onPoint: (spotId: string) => void;
  onChoose: (spotId: string) => void;
}

/** Drawn without tiles, because a host lets the widget load nothing but our photos. */
export function Plot({ result, map, activeId, onPoint, onChoose }: PlotProps) {
  const { t, language } = useView();
  const [area, size] = useSize();
  const layout = useMemo(() => {
    const spots = result.spots.flatMap(({ id, name, price }, index) => {
      const [point, total] = [map.spots[id], formatMoney(price.total, language)];
      return point ? [{ ...point, id, name, total, number: index + 1, pinWidth: pinWidthFor(total) }] : [];
    });
    return size && layOutPlot(map.destination, spots, size);
  }, [result, map, size, language]);

  return (
    <figure className="plot">
      <div ref={area}>
        <svg className="drawing" aria-hidden="true">
          {layout?.rings.map(({ metres, radius }) => (
            <g key={metres}>
              <circle className="ring" r={radius} />
              <text y={-radius}>{formatDistance(metres, language)}</text>
            </g>
          ))}
          {layout?.pins.map(({ spot, dot, box }) => (
            <g key={spot.id} className="position" data-active={spot.id === activeId}>
              <line x1={dot.x} y1={dot.y} x2={box.x} y2={box.y} />
              <circle cx={dot.x} cy={dot.y} r={4} />
            </g>
          ))}
        </svg>
        <span className="destination" role="img" aria-label={result.destination}>
          <Flag />
        </span>
        {layout?.pins.map(({ spot, box: { x, y, width, height } }) => (
          <button
            key={spot.id}
            type="button"
            className="pin"
            style={{ width, height, translate: `${x - width / 2}px ${y - height / 2}px` }}
            data-active={spot.id === activeId}
            aria-label={`${spot.number} ${spot.total}, ${spot.name}`}
            onPointerEnter={() => onPoint(spot.id)}
            onFocus={() => onPoint(spot.id)}
            onClick={() => onChoose(spot.id)}
          >
            <span>{spot.number}</span> {spot.total}
          </button>
        ))}
      </div>
      <figcaption>{t("plotCaption")}</figcaption>
    </figure>
  );
}

function useSize() {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<DOMRectReadOnly>();
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry?.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, size] as const;
}
