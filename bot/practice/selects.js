// simcord's menus keep their old ticks when their message is edited. Discord's show the new ones.
import { optionDefaults, renderSelect as render } from "/simcord-selects.js";

export * from "/simcord-selects.js";

const drawn = new Map();

export function renderSelect(component, path, options) {
  const key = component.control_key;
  const closed = options.dropdown?.key !== key;
  const several = component.max_values > 1;
  if (key && component.options && closed && (!several || drawn.get(key) !== component.custom_id)) {
    drawn.set(key, component.custom_id);
    options.onReconcileDraft?.(key, optionDefaults(component.options));
  }
  return render(component, path, options);
}
