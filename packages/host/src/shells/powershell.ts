import { COMMAND_WAIT_S, inHalves, PAGER_VARIABLES } from "./protocol.ts";

/**
 * Defines the hooks, after the user's profile. They wrap the functions by which PowerShell prompts and reads a line.
 */
export function powerShellHooks(secret: string): string {
  const halves = inHalves(secret);
  return `
$global:__pstdio = @{ n = 0; aside = ''; cursor = 0; isMarked = $false; pagers = @{}; error = $Error | Select-Object -First 1 }
function global:__pstdio_mark($before, $after) {
  $__pstdio.n++
  [Console]::Write("$([char]27)]133;$before;pstdio=" + '${halves.join("' + '")}' + "-$($__pstdio.n)$after$([char]7)")
}
function global:__pstdio_end($succeeded) {
  # The editor also calls the prompt, to redraw it, and a prompt that wraps ours calls it a second time.
  if ($__pstdio.isMarked) { return }
  $latest = if ($global:Error.Count) { $global:Error[0] }
  $native = Get-Variable LASTEXITCODE -Scope Global -ValueOnly -ErrorAction Ignore
  $code = if ($succeeded) { 0 } elseif ($native -and $latest -eq $__pstdio.error) { $native } else { 1 }
  if (-not $succeeded -and (Get-History -Count 1 | Where-Object ExecutionStatus -eq Stopped)) { $code = 130 }
  # A command that does not parse leaves $? as it was.
  if ($__pstdio['problems']) { $code, $__pstdio.problems = 1, $null }
  foreach ($own in $__pstdio.pagers.GetEnumerator()) {
    if ([Environment]::GetEnvironmentVariable($own.Key) -ceq 'cat') { Set-Item "env:$($own.Key)" $own.Value }
  }
  $__pstdio.pagers = @{}
  $__pstdio.error, $__pstdio.isMarked = $latest, $true
  __pstdio_mark X ";shell;hooked;$([Uri]::EscapeDataString((Get-Location -PSProvider FileSystem).ProviderPath))"
  __pstdio_mark "D;$code" ''
}
function global:__pstdio_wrap_prompt {
  if ($function:prompt -eq $__pstdio['prompt']) { return }
  $own = $function:prompt
  $function:global:prompt = {
    $succeeded = $global:?
    __pstdio_end $succeeded
    # The user's prompt may show $?, which only a failure can set to false.
    if (-not $succeeded) { Write-Error failed -ErrorAction Ignore }
    & $own
  }.GetNewClosure()
  $__pstdio.prompt = $function:prompt
}
function global:__pstdio_bind {
  $take = {
    $editor = [Microsoft.PowerShell.PSConsoleReadLine]
    __pstdio_mark X ';ready'
    $deadline = [DateTime]::Now.AddSeconds(${COMMAND_WAIT_S})
    while (-not [Console]::KeyAvailable) { if ([DateTime]::Now -gt $deadline) { return }; [Threading.Thread]::Sleep(1) }
    $typed = [Text.StringBuilder]::new()
    while (($key = [Console]::ReadKey($true).KeyChar) -ne '>') { if ($key -eq 3) { return }; [void]$typed.Append($key) }
    $encoded = $typed.ToString().Split('<')[-1]
    if ($encoded -eq '!') { return }
    $text = [Uri]::UnescapeDataString($encoded.Replace('\\x', '%'))
    $line, $cursor, $problems = '', 0, $null
    [void][Management.Automation.Language.Parser]::ParseInput($text, [ref]$null, [ref]$problems)
    if ($problems | Where-Object IncompleteInput) { __pstdio_mark X ';incomplete'; return }
    $__pstdio.problems = $problems
    # Windows has no cat for a program to start, though git brings its own.
    foreach ($name in $(if ($typed.ToString().EndsWith("+<$encoded")) { if ($IsWindows) { 'GIT_PAGER' } else { -split '${PAGER_VARIABLES}' } })) {
      $__pstdio.pagers[$name] = [Environment]::GetEnvironmentVariable($name)
      [Environment]::SetEnvironmentVariable($name, 'cat')
    }
    $editor::GetBufferState([ref]$line, [ref]$cursor)
    $__pstdio.cursor = $__pstdio.aside.Length + $cursor
    $__pstdio.aside += $line
    $editor::Replace(0, $line.Length, $text)
    __pstdio_mark X $(if ($__pstdio.aside) { ';put-aside' } else { ';taken' })
    $editor::AcceptLine()
  }
  $giveBack = {
    $editor = [Microsoft.PowerShell.PSConsoleReadLine]
    $line, $cursor = '', 0
    $editor::GetBufferState([ref]$line, [ref]$cursor)
    $editor::Replace(0, 0, $__pstdio.aside)
    $editor::SetCursorPosition($(if ($line) { $__pstdio.aside.Length + $cursor } else { $__pstdio.cursor }))
    $__pstdio.aside = ''
  }
  $__pstdio.editMode = (Get-PSReadLineOption).EditMode
  # On Unix, PSReadLine cannot tell Ctrl-^ from Ctrl-@.
  $first = if ($IsWindows) { 'Ctrl+^' } else { 'Ctrl+@' }
  foreach ($mode in $(if ($__pstdio.editMode -eq 'Vi') { @{ ViMode = 'Insert' }, @{ ViMode = 'Command' } } else { @{} })) {
    Set-PSReadLineKeyHandler -Chord "$first,$first" -ScriptBlock $take @mode
    Set-PSReadLineKeyHandler -Chord "$first,Ctrl+f" -ScriptBlock $giveBack @mode
  }
}
if ($PSVersionTable.PSVersion.Major -lt 7 -or -not (Get-Module PSReadLine)) {
  __pstdio_mark X ";unsupported;PowerShell $($PSVersionTable.PSVersion)$(if (-not (Get-Module PSReadLine)) { ' without PSReadLine' })"
} else {
  $__pstdio.readLine = $function:PSConsoleHostReadLine
  function global:PSConsoleHostReadLine {
    # If a command has replaced the prompt, this one has gone unmarked.
    __pstdio_end $global:?
    __pstdio_wrap_prompt
    # A change of edit mode drops every binding.
    if ($__pstdio['editMode'] -ne (Get-PSReadLineOption).EditMode) { __pstdio_bind }
    try { & $__pstdio.readLine } finally { $__pstdio.isMarked = $false }
    __pstdio_mark C ''
  }
  __pstdio_wrap_prompt
}
`;
}
