import { expect, test } from "vitest";
import { admitsOnly } from "../../src/platform/windows-folder.ts";

const ME = "S-1-5-21-1-2-3-1001";
const OTHER = "S-1-5-21-1-2-3-1002";
const mine = `(A;OICI;FA;;;${ME})`;

test.for([
  ["the one that the host makes", `O:${ME}D:P${mine}(A;OICI;FA;;;SY)`],
  ["one in the user's profile", `O:${ME}D:AI(A;OICIID;FA;;;SY)(A;OICIID;FA;;;BA)${mine}(A;ID;0x20;;;S-1-15-3-1-2)`],
  ["one made by an elevated process", `O:BAD:AI${mine}`],
  ["one that names another user only to refuse them", `O:${ME}D:(D;;FA;;;${OTHER})${mine}`],
])("a Windows folder is private if it is %s", ([, sddl]) => {
  expect(admitsOnly(ME, sddl)).toBe(true);
});

test.for([
  ["all users can read it", `O:${ME}D:AI${mine}(A;OICIID;0x1200a9;;;BU)`],
  ["everyone can read the files in it", `O:${ME}D:${mine}(A;OIIO;GR;;;WD)`],
  ["another user can read it", `O:${ME}D:(A;;FR;;;${ME}0)${mine}`],
  ["another user owns it", `O:${OTHER}D:P${mine}`],
  ["it has a condition that we do not read", `O:${ME}D:${mine}(XA;;FR;;;WD;(Member_of {SID(BU)}))`],
  ["its access list is null", `O:${ME}D:NO_ACCESS_CONTROL`],
  ["it has no access list", `O:${ME}`],
])("a Windows folder is not private if %s", ([, sddl]) => {
  expect(admitsOnly(ME, sddl)).toBe(false);
});
