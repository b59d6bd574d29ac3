import { useTranslations } from "next-intl";
import { Card } from "@/components/ui/card";

const names = { chatgpt: "ChatGPT", claude: "Claude" };
const steps = ["open", "add", "ask"] as const;

export function SetupSteps({ assistant }: { assistant: keyof typeof names }) {
  const t = useTranslations(`assistants.${assistant}`);
  return (
    <Card className="space-y-4">
      <h3 className="text-lg font-bold">{names[assistant]}</h3>
      <ol className="space-y-3">
        {steps.map((step, index) => (
          <li key={step} className="flex gap-3">
            <span
              aria-hidden
              className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft text-sm font-bold text-accent"
            >
              {index + 1}
            </span>
            {t(step)}
          </li>
        ))}
      </ol>
    </Card>
  );
}
