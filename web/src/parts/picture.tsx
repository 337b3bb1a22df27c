// One of the engine's SVG pictures. As an image it can run nothing, whatever the names in it are.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { NamedFile } from "#engine";

interface Props {
  file: NamedFile;
  description: string;
  /** Whether the screen shows the same in another form. */
  isOnlyPrinted?: boolean;
}

/** While one is in a view, it is all that is printed. */
export function Picture({ file, description, isOnlyPrinted = false }: Props): JSX.Element {
  const address = useMemo(() => URL.createObjectURL(new Blob([file.bytes], { type: "image/svg+xml" })), [file]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <figure class={isOnlyPrinted ? "picture only-printed" : "picture"}>
      <img src={address} alt={description} />
    </figure>
  );
}
