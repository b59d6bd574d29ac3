import type { Language } from "@/lib/core/language";
import { messages, translator } from "@/lib/platform/translator";

/** What a task is for. All that touch no mail and no money are upkeep. */
export function describeTask(task: string, language: Language): string {
  const { tasks, upkeep } = messages[language].jobs;
  return (tasks as Record<string, string>)[task] ?? upkeep;
}

/** How drafts and the audit log store a job. */
export const jobSubject = (task: string, id: string) => `${task}#${id}`;

/** A job in words. Any other subject, such as a reference, is one that staff know. */
export function describeSubject(subject: string, language: Language): string {
  const [, task, id] = /^([a-z-]+)#(\d+)$/.exec(subject) ?? [];
  return task && id ? translator(language)("jobs.one", { task: describeTask(task, language), id }) : subject;
}
