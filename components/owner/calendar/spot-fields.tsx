export function SpotFields({ spots }: { spots: { id: string }[] }) {
  return spots.map(({ id }) => <input key={id} type="hidden" name="spot_id" value={id} />);
}
