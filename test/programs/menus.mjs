// Asks one menu after another with a real library, then prints the answers.
// Arguments: the library, the options as JSON, and each round's starting highlight as JSON.
const [library, ...json] = process.argv.slice(2);
const [options, starts] = json.map((text) => JSON.parse(text));
const choices = options.map((option, value) => ({ ...option, value }));

const libraries = {
  async inquirer(message, start) {
    const { default: select, Separator } = await import("@inquirer/select");
    const items = choices.map((choice) => ("separator" in choice ? new Separator(choice.separator) : choice));
    return select({ message, choices: items, default: start });
  },
  async rawlist(message) {
    const { default: rawlist } = await import("@inquirer/rawlist");
    return rawlist({ message, choices });
  },
  async clack(message, start) {
    const { select } = await import("@clack/prompts");
    const items = choices.map(({ name, description, value }) => ({ label: name, hint: description, value }));
    return select({ message, options: items, initialValue: start, maxItems: 7 });
  },
  async confirm(message, start) {
    const { confirm } = await import("@clack/prompts");
    return (await confirm({ message, initialValue: start === 0 })) ? 0 : 1;
  },
  async ink(message, start) {
    const { render, Text } = await import("ink");
    const { default: SelectInput } = await import("ink-select-input");
    const { Fragment, createElement: h } = await import("react");
    const items = choices.map(({ name, value }) => ({ label: name, value }));
    const chosen = new Promise((onSelect) => {
      const menu = h(SelectInput, { items, initialIndex: start, limit: 7, onSelect: (item) => onSelect([item, app]) });
      const app = render(h(Fragment, null, h(Text, null, message), menu));
    });
    const [{ value }, app] = await chosen;
    if (process.env.MENU_STAYS) await app.waitUntilExit();
    app.unmount();
    return value;
  },
  async enquirer(message, start) {
    const { default: enquirer } = await import("enquirer");
    const items = choices.map(({ name, description, value }) => ({
      name: `${value}`,
      message: name,
      hint: description,
    }));
    return new enquirer.Select({ message, choices: items, initial: start }).run();
  },
  async prompts(message, start) {
    const { default: prompts } = await import("prompts");
    const items = choices.map(({ name, description, value }) => ({ title: name, description, value }));
    return (await prompts({ type: "select", name: "value", message, choices: items, initial: start })).value;
  },
  async toggle(message, start) {
    const { default: prompts } = await import("prompts");
    const [inactive, active] = choices.map(({ name }) => name);
    return Number(
      (await prompts({ type: "toggle", name: "value", message, inactive, active, initial: !!start })).value,
    );
  },
  async "enquirer toggle"(message, start) {
    const { default: enquirer } = await import("enquirer");
    const [disabled, enabled] = choices.map(({ name }) => name);
    return Number(await new enquirer.Toggle({ message, disabled, enabled, initial: !!start }).run());
  },
  // For tick boxes, a round starts with a list of the ticked options.
  async "inquirer boxes"(message, ticked) {
    const { default: checkbox } = await import("@inquirer/checkbox");
    return checkbox({ message, choices: choices.map((each) => ({ ...each, checked: ticked.includes(each.value) })) });
  },
  async "clack boxes"(message, initialValues) {
    const { multiselect } = await import("@clack/prompts");
    const items = choices.map(({ name, description, value }) => ({ label: name, hint: description, value }));
    return multiselect({ message, options: items, initialValues, maxItems: 7, required: false });
  },
  async "enquirer boxes"(message, ticked) {
    const { default: enquirer } = await import("enquirer");
    const items = choices.map(({ name, value }) => ({ name: `n${value}`, message: name }));
    const initial = ticked.map((value) => `n${value}`);
    const names = await new enquirer.MultiSelect({ message, choices: items, initial }).run();
    return names.map((name) => Number(name.slice(1)));
  },
  async "prompts boxes"(message, ticked) {
    const { default: prompts } = await import("prompts");
    const items = choices.map(({ name, value }) => ({ title: name, value, selected: ticked.includes(value) }));
    return (await prompts({ type: "multiselect", name: "value", message, choices: items })).value;
  },
};

const answers = [];
for (const [round, start] of starts.entries()) answers.push(await libraries[library](`Round ${round}, then?`, start));
console.log(`answers ${answers.flatMap((each) => [each].flat().sort((one, other) => one - other)).join(" ")} end`);
