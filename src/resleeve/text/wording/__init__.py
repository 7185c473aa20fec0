"""The shared wording files. Each game's own are in the package that its `Plugin.wording` names."""
