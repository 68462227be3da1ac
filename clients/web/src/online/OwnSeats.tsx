import { seatsAt } from "./saved";

/** A way to each seat that this browser has at a table. */
export function OwnSeats({ id }: { id: string }) {
  return (
    <>
      {seatsAt(id).map((seat) => (
        <a key={seat.id} class="button primary" href={`#/table/${seat.id}`}>
          <span>
            Go back as <bdi>{seat.data.name}</bdi>
          </span>
        </a>
      ))}
    </>
  );
}
