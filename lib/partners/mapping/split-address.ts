const withPostcode = /^(?:(.*?)[\s,]+)?(?:BE?-)?([1-9]\d{3}) ([^\d,][^,]*)/;
const withTown = /^(.*\p{L}{2}.*?), ()(\D+)$/u;
const numberLast = /^(.*?\D),? (\d+[a-z]?(?:[-/]\w+| (?:bus|bte|boîte) \w+)?)$/i;
const numberFirst =
  /^(\d+[a-z]?),? ((?:rue|avenue|av\.|boulevard|bd|chaussée|chemin|place|quai|allée|drève) .*)$/i;

/** Reads "Rue de Mérode 12, 1060 Saint-Gilles" as far as it can. The owner checks the outcome. */
export function splitAddress(address: string) {
  const [, line = "", postcode, city] = withPostcode.exec(address) ?? withTown.exec(address) ?? ["", address];
  const [, firstNumber, firstStreet] = numberFirst.exec(line) ?? [];
  const [, lastStreet, lastNumber] = numberLast.exec(line) ?? [];
  return {
    street: firstStreet ?? lastStreet ?? line,
    house_number: firstNumber ?? lastNumber,
    postcode,
    city,
  };
}
