import { expect, test } from "vitest";
import { languages } from "@/lib/core/language";
import { checkListing, requiredFields } from "@/lib/listings/listing";
import { explainAppError } from "@/lib/platform/explain-error";

test("the required fields are those of the import format", () => {
  expect(requiredFields.join()).toBe("reference,name,street,postcode,city,latitude,longitude,day_price");
});

test.each([
  ["day_price", "€ 12,50", 1250],
  ["day_price", "12.5 EUR", 1250],
  ["day_price", "12,50\u00a0€", 1250],
  ["day_price", "12,-", 1200],
  ["day_price", 12.1, 1210],
  ["day_price", "12.099999999999998", 1210],
  ["week_price", "1.234,50", 123_450],
  ["week_price", "1,234.50", 123_450],
  ["week_price", "1 234", 123_400],
  ["hour_price", " ", null],
  ["latitude", "50.8357", 50.8357],
  ["latitude", "50,8357", 50.8357],
  ["latitude", "50.836", 50.836],
  ["latitude", "5.08357E+01", 50.8357],
  ["postcode", "B-9000", "9000"],
  ["postcode", "9.000", "9000"],
  ["house_number", "42.0", "42"],
  ["spaces", "", 1],
  ["spaces", "2,00", 2],
  ["spaces", "1.500", 1500],
  ["spaces", "1,500", 1500],
  ["spaces", "12.000", 12],
  ["max_length_cm", "1.200", 1200],
  ["max_height_cm", "2,100 m", 210],
  ["max_height_cm", "2,10 m", 210],
  ["max_height_cm", "210cm", 210],
  ["max_length_cm", "5,5 m", 550],
  ["max_width_cm", "240", 240],
  ["type", "Garage", "garage"],
  ["features", "Step-free; lit covered", ["covered", "lit", "step_free"]],
  ["features", ["lit", "lit"], ["lit"]],
  ["access_code", "0614", "0614"],
  ["name", " Lie\u0300ge\n centre ", "Liège centre"],
  ["description", "One\r\nTwo", "One\nTwo"],
])("%s %j is %j", (field, typed, value) => {
  expect(checkListing({ [field]: typed })).toEqual({ values: { [field]: value }, problems: [] });
});

test.each([
  [{ week_price: "1.234" }, "listing_ambiguous"],
  [{ week_price: "€ 1,234" }, "listing_ambiguous"],
  [{ spaces: "2.000" }, "listing_ambiguous"],
  [{ day_price: "$12" }, "listing_price"],
  [{ day_price: "12,3456" }, "listing_price"],
  [{ day_price: "0" }, "listing_price_range"],
  [{ day_price: "-4" }, "listing_price_range"],
  [{ day_price: "1000,01" }, "listing_price_range"],
  [{ day_price: "" }, "missing"],
  [{ spaces: "1,5" }, "listing_whole"],
  [{ max_height_cm: "2,10" }, "listing_whole"],
  [{ postcode: "75001" }, "listing_postcode"],
  [{ type: "boat" }, "listing_choice"],
  [{ features: "lit, pool" }, "listing_choice"],
  [{ opening_hours: "Mo-Fr 08:10-17:00" }, "listing_hours"],
  [{ opening_hours: "Mo-Fr 08:00-17:00; PH off" }, "listing_hours_holidays"],
  [{ opening_hours: "Mo-Fr 08:00-12:00; We 14:00-18:00" }, "listing_hours_ambiguous"],
  [{ name: "x".repeat(121) }, "too_long"],
  [{ name: "a\0b" }, "listing_control"],
  [{ description: "\u001b[32mQuiet" }, "listing_control"],
  [{ latitude: "", longitude: "4.3365" }, "missing"],
  [{ latitude: "north" }, "listing_degrees"],
  [{ latitude: "4.3365", longitude: "50.8357" }, "listing_swapped"],
  [{ latitude: "508357", longitude: "4.3365" }, "listing_abroad"],
  [{ longitude: "43.365", latitude: "50.8357" }, "listing_abroad"],
])("%j is refused as %s, in every language", (input, reason) => {
  const { problems } = checkListing(input);
  expect(problems).toMatchObject([{ reason, details: { field: Object.keys(input)[0] } }]);
  const sentences = languages.map((language) => explainAppError(problems[0], language).detail);
  expect(new Set(sentences).size).toBe(4);
  expect(sentences.join()).not.toMatch(/[{}]|errors\./);
});
