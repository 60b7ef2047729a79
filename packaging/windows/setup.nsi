; The setup program for Windows. It needs no administrator, and `pagecl install` does the registering.
; packaging/windows/setup.ts defines VERSION, STAGE (the folder to install) and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID zlib

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WinVer.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\PageCL"
!define HOST "$INSTDIR\bin\pagecl.exe"

Name PageCL
BrandingText "PageCL ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\PageCL"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName PageCL
VIAddVersionKey FileDescription "PageCL Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See LICENSE.txt"

!define MUI_WELCOMEPAGE_TITLE "Install PageCL ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "PageCL lets the web sites that you allow compute on this computer with OpenCL.$\n$\n\
This installs the program that runs their kernels, for you alone, and tells Chrome, Edge, Brave, Chromium, Vivaldi and \
Firefox where it is. An earlier version is replaced, and your settings are kept.$\n$\nPageCL for Windows is a preview."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Now add the extension"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_TEXT "In Chrome, Edge or Brave, open chrome://extensions and turn on $\"Developer mode$\". \
Click $\"Load unpacked$\", and choose $\"chromium$\" in the extension's folder.$\n$\n\
In Firefox, open about:debugging and choose $\"This Firefox$\". Click $\"Load Temporary Add-on$\", and choose \
firefox\manifest.json there."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Show the extension's folder"
!define MUI_FINISHPAGE_RUN_FUNCTION ShowExtension
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes PageCL, its log and its compiled kernels. Your settings are kept."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A browser may be running the host. Windows does not let a running program be deleted, but does let it be moved.
!macro RemoveFiles
  Delete "${HOST}"
  ${If} ${FileExists} "${HOST}"
    GetTempFileName $0
    Delete $0
    Rename "${HOST}" $0
  ${EndIf}
  RMDir /r "$INSTDIR\extension"
  RMDir /r "$INSTDIR\licenses"
!macroend

; Without this, terminals would get the new PATH only after the next sign-in.
!macro AnnouncePath
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro Refuse message
  MessageBox MB_OK|MB_ICONSTOP `${message}` /SD IDOK
  SetErrorLevel 2
  Abort
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} 18362
    !insertmacro Refuse "PageCL needs Windows 10 version 1903 or later."
  ${EndIf}
FunctionEnd

Function ShowExtension
  ; Explorer would inherit the current folder, which then could not be removed.
  SetOutPath $TEMP
  ExecShell open "$INSTDIR\extension"
FunctionEnd

Section
  !insertmacro RemoveFiles
  ClearErrors
  SetOutPath $INSTDIR
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ${If} ${Errors}
    !insertmacro Refuse "PageCL's files could not be written to $INSTDIR. Close your browsers, and try again."
  ${EndIf}
  WriteRegStr HKCU "${ENTRY}" DisplayName PageCL
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

  nsExec::Exec '"${HOST}" install --path'
  Pop $0
  ${If} $0 != 0
    !insertmacro Refuse 'PageCL could not be registered. To see why, run "${HOST}" install --path in a terminal.'
  ${EndIf}
  !insertmacro AnnouncePath
SectionEnd

Section Uninstall
  nsExec::Exec '"${HOST}" uninstall'
  Pop $0
  ${If} $0 != 0
  ${AndIf} ${FileExists} "${HOST}"
    !insertmacro Refuse 'PageCL could not be unregistered. To see why, run "${HOST}" uninstall in a terminal.'
  ${EndIf}
  !insertmacro AnnouncePath
  !insertmacro RemoveFiles
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR\bin"
  RMDir $INSTDIR
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
