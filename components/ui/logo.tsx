export function Logo() {
  return (
    <span className="inline-flex items-center gap-2 text-2xl font-extrabold tracking-tight text-accent">
      <svg viewBox="0 0 32 32" className="size-8" aria-hidden="true">
        <path
          fill="currentColor"
          d="M13.4 1.9a4 4 0 0 1 5.2 0l10 8.4a4 4 0 0 1 1.4 3V27a4 4 0 0 1-4 4H6a4 4 0 0 1-4-4V13.3a4 4 0 0 1 1.4-3z"
        />
        <path
          className="fill-none stroke-on-accent"
          strokeWidth="3.2"
          strokeLinecap="round"
          strokeLinejoin="round"
          d="M12.5 25V12H17a4.2 4.2 0 0 1 0 8.4h-4.5"
        />
      </svg>
      Oprit
    </span>
  );
}
