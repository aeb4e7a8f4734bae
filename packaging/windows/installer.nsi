; Installs discotool for one user. build_windows.py defines VERSION, FOLDER, REMOVAL, INSTALLER and KILOBYTES.

Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 16
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS all

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\discotool"
!define FILE_TYPE "discotool.project"
!define WINDOW "$INSTDIR\python\pythonw.exe"
; -I ignores the settings of any other Python, and -B adds no file to the folder.
!define OPEN "-I -B -m discotool open --from-desktop"

Name "discotool ${VERSION}"
BrandingText " "
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\discotool"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName discotool
VIAddVersionKey FileDescription "discotool installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${FOLDER}/discotool.ico"
!define MUI_UNICON "${FOLDER}/discotool.ico"
!define MUI_DIRECTORYPAGE_TEXT_TOP "discotool will be installed for you alone, with its models. It needs no network and no administrator's rights.$\r$\n$\r$\nAn older version is replaced. Your projects and settings stay."
!define MUI_FINISHPAGE_TITLE "discotool is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. A double click on a .discotool file opens that project."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Start discotool"
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your projects, backups and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program's file cannot be opened for writing.
!macro WaitUntilClosed FOLDER_OF_PROGRAM
    ${DoWhile} ${FileExists} "${FOLDER_OF_PROGRAM}\python\python311.dll"
        ClearErrors
        FileOpen $1 "${FOLDER_OF_PROGRAM}\python\python311.dll" a
        ${IfNot} ${Errors}
            FileClose $1
            ${ExitDo}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "discotool is still running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro ChangePath ACTION
    ExecWait '"${WINDOW}" -I -B "$INSTDIR\python\user_path.py" ${ACTION} "$INSTDIR\bin"'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "discotool needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function Start
    SetOutPath "$DOCUMENTS"
    Exec '"${WINDOW}" ${OPEN}'
FunctionEnd

Section
    ; Only the older version's uninstaller knows its files.
    ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
    ${If} $0 != ""
    ${AndIf} ${FileExists} "$0\uninstall.exe"
        !insertmacro WaitUntilClosed "$0"
        DetailPrint "Removing the older version"
        ExecWait '"$0\uninstall.exe" /S _?=$0'
        Delete "$0\uninstall.exe"
        RMDir "$0"
    ${EndIf}

    ; The uninstaller comes first, so that an installation that breaks off can be removed.
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName discotool
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\discotool.ico"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    AllowSkipFiles off
    File /r "${FOLDER}/*"

    WriteRegStr HKCU "Software\Classes\.discotool" "" "${FILE_TYPE}"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "discotool project"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\discotool.ico"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open" FriendlyAppName discotool
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${WINDOW}" ${OPEN} "%1"'
    !insertmacro AnnounceFileTypes
    !insertmacro ChangePath add

    ; File dialogs start in the shortcut's folder, and projects do not belong beside the program.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\discotool.lnk" "${WINDOW}" "${OPEN}" "$INSTDIR\discotool.ico" 0 SW_SHOWNORMAL "" "Build discourse corpora"
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed "$INSTDIR"
    !insertmacro ChangePath remove
    Delete "$SMPROGRAMS\discotool.lnk"
    ReadRegStr $0 HKCU "Software\Classes\.discotool" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue HKCU "Software\Classes\.discotool" ""
        DeleteRegKey /ifempty HKCU "Software\Classes\.discotool"
    ${EndIf}
    DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
    !insertmacro AnnounceFileTypes

    ; It names each installed file, so whatever the user saved in these folders stays.
    SetDetailsPrint textonly
    !include "${REMOVAL}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
