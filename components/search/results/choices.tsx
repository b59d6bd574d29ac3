"use client";

interface ChoicesProps {
  name: string;
  legend: string;
  /** With commas between them. */
  chosen?: string;
  choices: [value: string, label: string][];
}

export function Choices({ name, legend, chosen = "", choices }: ChoicesProps) {
  const values = chosen.split(",").map((value) => value.trim().toLowerCase());
  return (
    <fieldset className="sm:col-span-2">
      <legend className="mb-2 text-sm font-semibold">{legend}</legend>
      <div className="flex flex-wrap gap-2">
        {choices.map(([value, label]) => (
          <label key={value} className="check-chip">
            <input
              type="checkbox"
              name={name}
              value={value}
              defaultChecked={values.includes(value)}
              className="size-4"
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
