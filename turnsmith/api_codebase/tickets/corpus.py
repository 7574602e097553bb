"""What goes wrong in an office, and what people write about it."""

from typing import NamedTuple


class Fault(NamedTuple):
    """The title and the fix are templates. The symptom is in every description of the fault, and identifies it."""

    subject: str
    title: str
    symptom: str
    fix: str


FAULTS = [
    Fault("printer", "[Office|Upstairs|Shared] printer [keeps jamming|jams constantly|chews up paper]", "Paper gets stuck on every double-sided job.", "[Replaced|Cleaned|Realigned] the [feed rollers|rear tray|paper guide]"),
    Fault("printer", "[Streaks|Gray lines|Smudges] [from|on pages from] the [color |lobby |]printer", "Each page comes out with marks down one side.", "[Fitted|Put in|Swapped in] a new [drum|toner cartridge]"),
    Fault("VPN", "VPN [keeps dropping|disconnects at random|won't stay connected]", "I lose the connection every few minutes.", "[Updated|Reinstalled|Reconfigured] the [client|network driver]"),
    Fault("VPN", "[Can't log in to|Locked out of|Rejected by] the [company |]VPN", "It tells me my certificate has expired.", "[Installed|Imported|Was issued] a [new|fresh|renewed] certificate"),
    Fault("laptop", "[Work|Loaner|New] laptop [won't charge|not charging|stuck on battery]", "The battery drains even when plugged in.", "[Swapped|Replaced] the [charger|power cable|battery]"),
    Fault("laptop", "[Overheating|Very hot|Noisy, hot] laptop[| shuts down| needs a look]", "The fan roars and then it switches itself off.", "[Cleared|Blew] the [dust|lint] out of the [vents|fan]"),
    Fault("monitor", "[Second|Desk|External] monitor [flickers|keeps blinking|goes black]", "The picture cuts out for a second at a time.", "[Replaced|Reseated|Changed] the [HDMI|display|video] cable"),
    Fault("monitor", "[Blurry|Fuzzy|Unreadable] text on [my|the new|the left] monitor", "Everything looks stretched and out of focus.", "[Corrected|Reset|Changed] the [screen settings|display scaling]"),
    Fault("badge", "[Door|Entry|Staff] badge [not working|rejected|stopped scanning]", "The reader at the side entrance flashes red.", "[Security|Reception|Facilities] [reactivated|reprogrammed] the card"),
    Fault("badge", "[Wrong name|Typo|Misspelling] on my [new |staff |ID ]badge", "Two letters of my surname are swapped.", "[Collected|Received|Picked up] a [corrected|reprinted] card"),
    Fault("calendar", "[Team|Work|Phone] calendar [not syncing|out of date|missing events]", "New invitations never show up on my phone.", "[Removed and re-added|Reconnected|Refreshed] the account"),
    Fault("calendar", "[Wrong times|Time zone error|Shifted meetings] in [my|the shared] calendar", "Every meeting appears an hour late.", "[Corrected|Reset|Updated] the time zone [setting|in my profile]"),
    Fault("headset", "[Silent mic on|Dead microphone on|Nobody hears me on] my headset", "Callers say they can't hear me at all.", "[Selected|Switched to] the [right|correct] input device"),
    Fault("headset", "[Crackling|Static|Buzzing] in [my|the wireless] headset", "The audio breaks up during calls.", "[Updated the firmware|Paired it again|Moved the receiver]"),
    Fault("projector", "[Boardroom|Training room|Ceiling] projector [shows no signal|won't connect]", "We only get a blue screen when we plug in.", "[Replaced|Swapped] the [faulty|broken|bent] adapter"),
    Fault("projector", "[Dim|Washed-out|Faint] [image|picture] from the projector", "Slides are barely visible with the blinds down.", "[Fitted|Installed] a [new|replacement|brighter] lamp"),
    Fault("payroll", "[Locked out of|No access to|Can't open] the payroll [portal|site]", "The password reset link never arrives.", "[HR|An admin] [unlocked|restored|reset] my account"),
    Fault("payroll", "[Old|Wrong|Outdated] address [in|on] [the payroll system|my payroll record]", "My payslips still show where I used to live.", "[HR|Finance] [updated|corrected] my [record|details]"),
    Fault("keyboard", "[Sticky|Stuck|Unresponsive] keys on [my|the desk] keyboard", "The space bar only works half the time.", "[Cleaned under the keys|Swapped it for a spare|Got a replacement]"),
    Fault("keyboard", "[Wrong|Scrambled|Foreign] keyboard layout[| at login| after update]", "Typing a Y gives me a Z.", "[Switched|Set|Changed] the input language back"),
]  # fmt: skip
DESCRIPTION = """
    {symptom} [I noticed it|I first saw it|I spotted this] [on Monday|last week|after the office move|a few days ago].
    {symptom} [Please|I need someone to] [take a look|look into it|sort this out] [this week|soon|when possible].
    {symptom} [It's holding up my work|It's becoming a real nuisance|I can't fix it myself|I haven't found a workaround].
    {symptom}
"""
RESOLUTION = "{fix}[.|, and all is well now.|. No trouble since.|, which did the trick.|. Checked and confirmed.]"
STAFF_NOTES = """
    [Looking into|We're investigating|I'm working on] this. [Update to follow.|More soon.|Thanks for your patience.]
    [Confirmed|Reproduced] [on our side|this morning]. [Passing it to a specialist.|Working on a fix.]
"""
CHASERS = """
    [Still a problem|No change|Same trouble] [as of this morning|today|this week]. [Any news?|Is there an ETA?|Please advise.]
    [Any update on|Is anyone working on|Could I get an estimate for] this? [It's slowing me down.|Thanks in advance.|My manager is asking.]
    I'm [at my desk|in the office|around] [until noon|all afternoon|from nine tomorrow|on Thursday] if [you want to take a look|someone can stop by].
"""
RELAPSES = """
    [It came back|This started again|The same thing happened] [this morning|yesterday|over the weekend]. [Please take another look.|Sorry!|Any other ideas?]
    The [fix|last repair|workaround] [only lasted|held for just] [a day|a few hours|one afternoon][.|, unfortunately.]
"""
AFTERTHOUGHTS = """
    [Best to|You can|Please] [reach|contact] me by [phone|email|chat], [ideally|preferably] [before noon|after three|in the morning|on a weekday].
    I can [send|provide|share] [screenshots|more details|further information] if [that helps|needed|you need anything else].
    I'm [away|out|unavailable] [on Friday|tomorrow|early next week], so [replies may be slow|please answer in writing|bear with me].
"""
