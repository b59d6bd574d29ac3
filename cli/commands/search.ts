import type { Command } from "commander";
import { updatePlaceIndex } from "@/lib/places/update-place-index";
import { rebuildSpotIndex } from "@/lib/search/update-spot-index";
import { type GlobalOptions, withContext } from "../with-context";

export function addSearchCommand(program: Command): void {
  program
    .command("search")
    .description("look after the keyword index in Meilisearch")
    .command("reindex")
    .description("rebuild it from the database, while searches go on")
    .action((options: GlobalOptions) =>
      withContext(options, async (context) => {
        const { indexed } = await rebuildSpotIndex(context);
        await updatePlaceIndex(context);
        console.log(`Spots in the new index: ${indexed}.`);
      }),
    );
}
