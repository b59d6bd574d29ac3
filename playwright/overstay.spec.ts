import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { hourMs } from "@/lib/core/brussels-time";
import { passPath } from "@/lib/core/links";
import { startOfQuarter, stayDuring } from "@/lib/core/stay";
import { userActor } from "@/tests/support/actors";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, endStay, phone } from "./support/bookings";
import { waitForMail } from "./support/inbox";
import { photoFile } from "./support/list-driveway";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const main = (page) => page.getByRole("main");
const press = (page, name) => main(page).getByRole("button", { name }).click();
const unfold = (page, title) => main(page).locator("summary", { hasText: title }).click();

function hoursFromNow(first, last) {
  const [start, end] = [first, last].map(
    (hours) => new Date(startOfQuarter(new Date()).getTime() + hours * hourMs),
  );
  return stayDuring({ start, end });
}

test("a car stays too long while the next driver waits, in Dutch and French", async ({
  demo,
  context,
  page: owner,
}) => {
  test.slow();
  const { email, userId } = await userActor(demo.context());
  const listing = { ownerEmail: email, hourPrice: 250, accessCode: "7391", latitude: 50.05, longitude: 4.5 };
  const spot = await addDriverSpot(demo, listing);
  await addDriverSpot(demo, { name: "Garage voisin", latitude: 50.051, longitude: 4.5 });
  const late = await bookPass(demo, { spot, language: "fr", plate: "1-LAT-111" });
  // Past the grace, and so near the day price that the extra time costs the same whenever she says that she left.
  await endStay(demo, late, hoursFromNow(-6, -4));
  const next = await bookPass(demo, { spot, language: "nl", ...hoursFromNow(0, 2) });
  await startSession(owner, demo, email);
  await demo.context().db.update(users).set({ language: "nl" }).where(eq(users.id, userId));

  await owner.goto("/nl/owner");
  await expectAccessible(owner);
  await press(owner, "De auto staat er nog");
  await expect(main(owner)).toContainText("Je meldde dat de auto er nog staat");
  await unfold(owner, "Foto toevoegen");
  await owner.getByLabel("Foto", { exact: true }).setInputFiles(await photoFile("auto.jpg", "red"));
  await press(owner, "Foto versturen");
  await expect(owner.getByAltText("Foto bij deze reservatie")).toBeVisible();
  await expectAccessible(owner);

  const warning = await waitForMail(demo, next.email, /Er staat nog een andere auto op je plaats/);
  expect(warning.text).toContain("Garage voisin");
  const waiting = await context.newPage();
  await waiting.goto(passPath("nl", next.pass));
  await expect(main(waiting)).toContainText(/andere auto.*Gratis annuleren.*Garage voisin/);
  await expectAccessible(waiting);

  const alert = await waitForMail(demo, late.email, /votre voiture est encore là/);
  const driver = await context.newPage();
  await driver.goto(/http\S+\/bookings\/\S+/.exec(alert.text)[0]);
  await press(driver, "Afficher le code");
  await expect(main(driver)).toContainText("7391");
  await expectAccessible(driver);
  await press(driver, "J’ai quitté la place");
  await expect(main(driver)).toContainText(/Votre temps supplémentaire coûte 7,00\s€/);
  await expect(main(driver)).not.toContainText("7391");

  await waitForMail(demo, next.email, /Je plaats is weer vrij/);
  await waiting.reload();
  await unfold(waiting, "Gratis annuleren");
  await press(waiting, /Annuleer en krijg €\s5,00 terug/);
  await expect(main(waiting).getByRole("heading", { level: 1 })).toContainText(/geannuleerd/i);
  await waitForMail(demo, next.email, /geannuleerd.*€\s5,00/is);

  await press(driver, /Payer 7,00/);
  await driver.waitForURL((url) => !url.pathname.includes("/bookings/"));
  await driver.getByRole("button", { name: /Payer 7,00/ }).click();
  await expect(main(driver)).toContainText(/Vous avez payé 7,00\s€/);
  await driver.getByRole("link", { name: "Conditions de cette réservation (version 2)" }).click();
  await expect(main(driver)).toContainText("Si vous restez trop longtemps");
  await expectAccessible(driver);
  await driver.goto("/fr/terms?version=1");
  await expect(main(driver)).toContainText("version antérieure");
  await expect(main(driver)).not.toContainText("Si vous restez trop longtemps");
  await expectAccessible(driver);
  await waitForMail(demo, late.email, /Vous avez payé 7,00/);
  await waitForMail(demo, email, /De bestuurder betaalde €\s7,00 voor de extra tijd/);
});
