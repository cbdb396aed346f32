; Inno Setup's recipe for an installer, after `python packaging\run.py bundle`. Untried.

[Setup]
AppName=refcompanion
AppVerName=refcompanion
DefaultDirName={autopf}\refcompanion
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={app}\refcompanion.exe
OutputDir=..\..\dist
OutputBaseFilename=refcompanion-setup

[Files]
Source: "..\..\dist\refcompanion\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\refcompanion"; Filename: "{app}\refcompanion.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.refgame"; ValueType: string; ValueData: "refcompanion.game"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\refcompanion.game"; ValueType: string; ValueData: "refcompanion game"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\refcompanion.game\DefaultIcon"; ValueType: string; ValueData: "{app}\refcompanion.exe,0"
Root: HKA; Subkey: "Software\Classes\refcompanion.game\shell\open\command"; ValueType: string; ValueData: """{app}\refcompanion.exe"" ""%1"""
