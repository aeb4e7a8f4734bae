"""Adds a folder to the user's PATH, or removes it: `user_path.py add|remove FOLDER`.

The installer does not do this itself, since NSIS cuts a string off after 1,024 characters.
"""

import sys


def changed(path: str, folder: str, *, add: bool) -> str:
    others = [entry for entry in path.split(";") if entry.lower() != folder.lower()] if path else []
    return ";".join([*others, folder] if add else others)


if __name__ == "__main__" and sys.platform == "win32":
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            old, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            old, kind = "", winreg.REG_EXPAND_SZ
        if new := changed(old, sys.argv[2], add=sys.argv[1] == "add"):
            winreg.SetValueEx(key, "Path", 0, kind, new)
        elif old:
            winreg.DeleteValue(key, "Path")
