import type { TargetedEvent } from "preact";
import { useId } from "preact/hooks";
import { colourOf } from "../table/table";

interface Props {
  seat: number;
  name: string;
  take(): void;
}

/**
 * The next player takes the device by sliding a knob, which no tap and no Enter can do.
 * The slider has one step, so an arrow key or a screen reader's swipe does it at once. Under a finger it glides.
 */
export function HandOver({ seat, name, take }: Props) {
  const id = useId();
  const grip = ({ currentTarget: slider }: TargetedEvent<HTMLInputElement>) => {
    slider.step = "any";
  };
  const release = ({ currentTarget: slider }: TargetedEvent<HTMLInputElement>) => {
    if (slider.valueAsNumber > 0.5) take();
    slider.value = "0";
    slider.step = "1";
  };
  return (
    <div class={`hand-over ${colourOf(seat)}`}>
      <p id={`${id}-who`} class="prompt">
        Pass to <bdi class="name">{name}</bdi>
      </p>
      <div>
        <input
          type="range"
          max={1}
          defaultValue="0"
          aria-labelledby={`${id}-who ${id}-how`}
          aria-valuetext="Not taken"
          data-first
          onPointerDown={grip}
          onPointerUp={release}
          onChange={release}
        />
        <span id={`${id}-how`}>
          Slide to take your turn <small>or press the right arrow</small>
        </span>
      </div>
    </div>
  );
}
