// The controls of forms.

import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Settings } from "#engine";
import { FIELDS, type FieldLook, labelOf, type SettingName } from "./settings";

/** A group of settings as the user edits them. Messages find its fields by its `name`. */
export interface Form {
  name: string;
  settings: Settings;
  onChange: (settings: Settings) => void;
}

export function fieldId(form: string, setting: string): string {
  return `${form}-${setting}`;
}

interface FieldProps {
  look: FieldLook;
  value: string;
  onChange: (value: string) => void;
  id?: string;
}

export function Field({ look, value, onChange, id }: FieldProps): JSX.Element {
  const ownId = useId();
  const helpId = `${ownId}-help`;
  const common = { id: id ?? ownId, "aria-describedby": look.help && helpId };
  if (look.kind === "tick") {
    return <Tick id={common.id} label={look.label} value={value !== ""} onChange={(on) => onChange(on ? "on" : "")} />;
  }
  const typed = {
    ...common,
    value,
    placeholder: look.placeholder,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={common.id}>{look.label}</label>
      {look.choices ? (
        <select {...common} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {Object.entries(look.choices).map(([choice, words]) => (
            <option key={choice} value={choice}>
              {words}
            </option>
          ))}
        </select>
      ) : look.kind === "lines" ? (
        <textarea {...typed} rows={2} />
      ) : (
        <input {...typed} type="text" autocomplete="off" autocapitalize="off" />
      )}
      {look.help && <small id={helpId}>{look.help}</small>}
    </div>
  );
}

interface SettingProps {
  form: Form;
  name: SettingName;
  /** What differs here from its usual look. */
  look?: Partial<FieldLook>;
}

export function Setting({ form, name, look }: SettingProps): JSX.Element {
  return (
    <Field
      id={fieldId(form.name, name)}
      look={{ ...FIELDS[name], ...look }}
      value={form.settings[name] ?? ""}
      onChange={(value) => form.onChange({ ...form.settings, [name]: value })}
    />
  );
}

/** Short fields, side by side. */
export function SettingRow({ form, names }: { form: Form; names: SettingName[] }): JSX.Element {
  return (
    <div class="columns">
      {names.map((name) => (
        <Setting key={name} form={form} name={name} />
      ))}
    </div>
  );
}

interface TickProps {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
  id?: string;
}

export function Tick({ label, value, onChange, id }: TickProps): JSX.Element {
  return (
    <label class="tick">
      <input id={id} type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface SwitchProps<Choice extends string> {
  label: string;
  choices: Record<Choice, string>;
  value: Choice;
  onChange: (value: Choice) => void;
}

/** One of a few choices, all in sight. */
export function Switch<Choice extends string>({ label, choices, value, onChange }: SwitchProps<Choice>): JSX.Element {
  const group = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {(Object.keys(choices) as Choice[]).map((choice) => (
        <label key={choice}>
          <input type="radio" name={group} checked={choice === value} onChange={() => onChange(choice)} />
          {choices[choice]}
        </label>
      ))}
    </div>
  );
}

/** Says which settings are in force, since their fields may be folded away, and clears them. */
export function ClearButton({ form }: { form: Form }): JSX.Element | null {
  const given = Object.keys(form.settings).filter((name) => form.settings[name] !== "");
  if (given.length === 0) return null;
  return (
    <p class="in-force">
      <small>Set: {given.map(labelOf).join(", ")}.</small>
      <button type="button" onClick={() => form.onChange({})}>
        Clear these
      </button>
    </p>
  );
}
