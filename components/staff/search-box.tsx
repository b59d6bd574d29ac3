import { Search } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { pagePath } from "@/lib/core/links";

interface SearchBoxProps {
  path: string;
  name: string;
  label: string;
  value?: string;
  error?: string;
}

export function SearchBox({ path, value, error, ...field }: SearchBoxProps) {
  const t = useTranslations("staff");
  return (
    <search className="block max-w-2xl space-y-3">
      <QueryForm action={pagePath(useLocale(), path)} className="grid grid-cols-[1fr_auto] items-end gap-2">
        <TextField
          key={value}
          {...field}
          type="search"
          defaultValue={value}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
        />
        <Button type="submit" aria-label={t("search")}>
          <Search />
        </Button>
      </QueryForm>
      {error && <Notice tone="danger">{error}</Notice>}
    </search>
  );
}
