// simcord's menus keep their old ticks when their message is edited. Discord's show the new ones.
import { optionDefaults, renderSelect as render } from "/simcord-selects.js";

export * from "/simcord-selects.js";

const drawn = new Map();

export function renderSelect(component, path, options) {
  const key = component.control_key;
  if (!key || !component.options) return render(component, path, options);
  const ticked = optionDefaults(component.options);
  const single = component.max_values === 1 && component.min_values === 1;
  if (options.dropdown?.key !== key && (single || drawn.get(key) !== component.custom_id)) {
    drawn.set(key, component.custom_id);
    options.onReconcileDraft?.(key, ticked);
  }
  // A choice is sent if it differs from the message's ticks, whatever the menu last showed.
  const onOpen = (_key, _shown, ...rest) => options.onOpen(key, ticked, ...rest);
  return render(component, path, { ...options, onOpen });
}
