const parts = /^(?<head>[^/]*\/\/(?:[^/?]*@)?)(?<list>[^/?]*)(?<path>[^?]*)\??(?<query>.*)$/s;

/**
 * One address for each host, in their order. As in libpq, they stand between commas: `@a:5432,b:5433/name`, or
 * `?host=a,b&port=5432,5433`, where one port may serve for all.
 */
export function splitByHost(address: string): string[] {
  const { head = "", list = "", path = "", query = "" } = parts.exec(address)?.groups ?? {};
  const parameters = new URLSearchParams(query);
  const hosts = parameters.get("host")?.split(",") ?? [];
  if (hosts.length < 2)
    return list.includes(",") ? list.split(",").map((host) => `${head}${host}${path}?${query}`) : [address];
  const ports = parameters.get("port")?.split(",") ?? [];
  return hosts.map((host, index) => {
    parameters.set("host", host);
    if (ports.length > 1) parameters.set("port", ports[index] ?? "");
    return `${head}${list}${path}?${String(parameters).replaceAll("+", "%20")}`;
  });
}
