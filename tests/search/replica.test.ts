import pg from "pg";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { checkReplica } from "@/cli/doctor/check-databases";
import { createAppContext } from "@/lib/app-context";
import { openReplica } from "@/lib/platform/replica";
import { createPublicContext } from "@/lib/public-context";
import { quoteSpot } from "@/lib/search/get-spot";
import { listSpots } from "@/lib/search/list-spots";
import { searchSpots } from "@/lib/search/search-spots";
import { findPostgres } from "@/scripts/find-program";
import { holdBooking, thursday } from "../support/bookings";
import { startCluster } from "../support/cluster";
import { openMigrated } from "../support/database";
import { createSandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

describe.skipIf(!findPostgres() && !process.env.CI)(
  "with a streaming replica (needs PostgreSQL's programs)",
  () => {
    const closing = [];
    let context: ReturnType<typeof createAppContext>;
    let standby: Awaited<ReturnType<typeof startCluster>>;
    beforeAll(async () => {
      const base = await createSandboxContext();
      const primary = await startCluster({ settings: ["fsync=off"] });
      const { db, close } = await openMigrated({ DATABASE_URL: primary.url }, base.log);
      standby = await startCluster({ follows: primary, settings: ["fsync=off"] });
      const replica = openReplica(standby.url, db, base.log);
      closing.push(replica.close, close, standby.remove, primary.remove, base.close);
      const settings = { ...base.settings, DATABASE_URL: primary.url, DATABASE_READ_URL: standby.url };
      context = createAppContext(createPublicContext({ ...base, settings, db, replica }));
    });
    afterAll(async () => {
      for (const close of closing) await close();
    });

    const found = async () =>
      (await searchSpots(context, { destination: "Bruxelles-Midi", from: thursday })).spots.map(
        ({ id }) => id,
      );
    const isInUse = () => context.replica.ask(async () => true);
    const diagnosis = async () => (await checkReplica(context, context.db))[0].level;
    async function onStandby(query) {
      const client = new pg.Client(standby.url);
      await client.connect();
      await client.query(query).finally(() => client.end());
    }

    test("search reads it, checkout does not, and one that stays behind is passed over", async () => {
      const spot = await addSpot(context);
      await eventually(async () => expect([await isInUse(), await found()]).toEqual([true, [spot.id]]));
      expect(await diagnosis()).toBe("ok");

      await onStandby("select pg_wal_replay_pause()");
      await holdBooking(context, { spot });
      expect(await found()).toEqual([spot.id]);
      const { id: newer } = await addSpot(context, { latitude: 49.7, longitude: 5.6 });
      const listed = async () => (await listSpots(context, { destination: "49.7, 5.6" })).spots;
      expect(await listed()).toEqual([]);
      expect(await quoteSpot(context, { spot_id: spot.id, from: thursday })).toMatchObject({
        available: false,
      });
      await expect(holdBooking(context, { spot })).rejects.toThrow("spot_unavailable");

      expect(await diagnosis()).toBe("fault");
      await eventually(async () => expect(await found()).toEqual([]));
      expect(await listed()).toMatchObject([{ id: newer }]);
      await onStandby("select pg_wal_replay_resume()");
      await eventually(async () => expect(await isInUse()).toBe(true));
    });

    test("no search fails when it crashes, and it is used again once it is back", async () => {
      const spot = await addSpot(context);
      await eventually(async () => expect([await isInUse(), await found()]).toEqual([true, [spot.id]]));
      const crash = standby.crash();
      for (let search = 0; search < 30; search++) expect(await found()).toEqual([spot.id]);
      await crash;
      await eventually(async () => expect(await isInUse()).toBeUndefined());
      await standby.start();
      await eventually(async () => expect(await isInUse()).toBe(true));
    });
  },
);
