"""What each character says, in any game."""

from games.rulesets.cpu.talk import Occasion
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _

LINES: dict[str, dict[Occasion, tuple[Phrase, ...]]] = {
    "mabel": {
        Occasion.HELLO: (
            _("No hurry, dears. I brought sandwiches."),
            _("Slow and solvent, that’s me."),
            _("Has everyone got a coat? It looks like rain."),
        ),
        Occasion.PLEASED: (
            _("That will keep nicely."),
            _("One for the pantry."),
            _("Well, just this once."),
        ),
        Occasion.HURT: (
            _("Oh, my poor cookie jar."),
            _("I knew it would rain."),
            _("I’ll be in my shell if anyone needs me."),
        ),
        Occasion.OFFER: (
            _("I’ve slept on this twice."),
            _("A sensible little arrangement, dear."),
            _("Take your time. I always do."),
        ),
        Occasion.ACCEPT: (
            _("That seems prudent."),
            _("All right, dear. I’ll want a receipt."),
            _("Yes, I think I can manage that."),
        ),
        Occasion.REFUSE: (
            _("Not today, dear."),
            _("Oh, I couldn’t."),
            _("I’d never sleep a wink."),
        ),
        Occasion.COUNTER: (
            _("Let’s be a little more careful."),
            _("Nearly, dear."),
            _("I’d rest easier like this."),
        ),
        Occasion.QUOTE: (
            _("I’d be sorry to see it go, dear."),
            _("Let me find my glasses."),
            _("It’s been very well looked after."),
        ),
        Occasion.MARKET: (
            _("I do like a market. One needn’t buy."),
            _("I’ve written mine very small."),
            _("Sealed, dears, with a little extra glue."),
        ),
        Occasion.WON: (
            _("I told you there was no hurry."),
            _("Every little bit added up."),
            _("Sandwich, anyone?"),
        ),
        Occasion.LOST: (
            _("Well, it did rain."),
            _("I should have saved a little more."),
            _("Lovely game. I’ll start walking home."),
        ),
    },
    "rocco": {
        Occasion.HELLO: (
            _("Rise and shine, neighbors!"),
            _("I came to spend, and I came early."),
            _("Savings? Never met them."),
        ),
        Occasion.PLEASED: (
            _("Now that’s worth crowing about!"),
            _("Bigger! Taller! More!"),
            _("Somebody fetch me a rooftop."),
        ),
        Occasion.HURT: (
            _("Just a few feathers. They grow back."),
            _("Ow. Right in the tail."),
            _("I meant to do that."),
        ),
        Occasion.OFFER: (
            _("Quick, before I think about it!"),
            _("Big idea. Huge. Look."),
            _("Let’s wake this town up."),
        ),
        Occasion.ACCEPT: (
            _("Done! What did I agree to?"),
            _("Yes, and twice on Sundays!"),
            _("Shake a wing on it."),
        ),
        Occasion.REFUSE: (
            _("That’s chicken feed."),
            _("Even I’m not that reckless."),
            _("Nope! Next!"),
        ),
        Occasion.COUNTER: (
            _("Think bigger!"),
            _("Close! Try this on."),
            _("I’ll go you one better."),
        ),
        Occasion.QUOTE: (
            _("For sale? Everything’s for sale!"),
            _("Ooh, spending money!"),
            _("First number in my head, here goes."),
        ),
        Occasion.MARKET: (
            _("Market day! Best day!"),
            _("Sealed it. Already forgot what it says."),
            _("Open them! Open them now!"),
        ),
        Occasion.WON: (
            _("You’ll be hearing about this at dawn."),
            _("Top of the barn!"),
            _("Never in doubt. Well, twice."),
        ),
        Occasion.LOST: (_("What a way to go!"), _("Worth every feather."), _("Again! Right now!")),
    },
    "fenn": {
        Occasion.HELLO: (
            _("Friends! Partners! Future customers!"),
            _("Everything I have is for sale."),
            _("My door is always open. Both of them."),
        ),
        Occasion.PLEASED: (
            _("It’s all coming together."),
            _("Oh, that is tidy."),
            _("My whiskers said today was the day."),
        ),
        Occasion.HURT: (
            _("I don’t suppose we could negotiate?"),
            _("Call it a business expense."),
            _("That wasn’t in the brochure."),
        ),
        Occasion.OFFER: (
            _("I saw this and thought of you."),
            _("Step into my office."),
            _("Here’s one we’ll both like."),
        ),
        Occasion.ACCEPT: (
            _("A pleasure, as always."),
            _("Now you’re speaking fox."),
            _("Sold! Tell your friends."),
        ),
        Occasion.REFUSE: (
            _("It pains me to say no. Truly."),
            _("I admire the nerve."),
            _("I invented that trick."),
        ),
        Occasion.COUNTER: (
            _("Now we’re talking. One small change."),
            _("Meet me by the fence."),
            _("Love it. Let me fix it."),
        ),
        Occasion.QUOTE: (
            _("I thought you’d never ask."),
            _("For you, a special price."),
            _("My favorite question."),
        ),
        Occasion.MARKET: (
            _("I may have bid. I may have doodled."),
            _("Anyone care to show me theirs?"),
            _("I love the smell of envelopes."),
        ),
        Occasion.WON: (
            _("I couldn’t have done it without you all."),
            _("Lovely doing business."),
            _("Lunch is on me."),
        ),
        Occasion.LOST: (
            _("Outfoxed. How embarrassing."),
            _("One deal too many."),
            _("Keep my card for next time."),
        ),
    },
    "duchess": {
        Occasion.HELLO: (
            _("You may begin. I have arrived."),
            _("I’ll take the sunny seat, thank you."),
            _("Do try to keep up, darlings."),
        ),
        Occasion.PLEASED: (
            _("Mine, naturally."),
            _("It matches my collar."),
            _("One never asks the price."),
        ),
        Occasion.HURT: (
            _("How terribly rude."),
            _("I shall pretend that didn’t happen."),
            _("Someone’s curtains will pay for this."),
        ),
        Occasion.OFFER: (
            _("You have something that would suit me."),
            _("I’m feeling generous. It won’t last."),
            _("Consider yourself favored."),
        ),
        Occasion.ACCEPT: (
            _("That will do."),
            _("I shall allow it."),
            _("Have it sent round, darling."),
        ),
        Occasion.REFUSE: (
            _("Certainly not."),
            _("I’m pushing this off the table."),
            _("How sweet. No."),
        ),
        Occasion.COUNTER: (
            _("I believe you meant this."),
            _("Let me show you how it’s done."),
            _("With a little more cream, perhaps."),
        ),
        Occasion.QUOTE: (
            _("If you must ask, darling."),
            _("Quality is never cheap."),
            _("I might be persuaded."),
        ),
        Occasion.MARKET: (
            _("Mine is the scented envelope."),
            _("One does not peek, darlings."),
            _("I trust you have all been modest."),
        ),
        Occasion.WON: (_("As it should be."), _("You may applaud quietly."), _("And now, my nap.")),
        Occasion.LOST: (
            _("I had lost interest anyway."),
            _("I have eight more tries."),
            _("We shall never speak of this."),
        ),
    },
    "bruno": {
        Occasion.HELLO: (
            _("Hm. Hello."),
            _("I was told there’d be honey."),
            _("I’ll sit here. It’s my chair now."),
        ),
        Occasion.PLEASED: (_("Good. Keeping that."), _("Hm. Cozy."), _("That goes in the den.")),
        Occasion.HURT: (
            _("Grr."),
            _("Should have stayed asleep."),
            _("That stung. And I know stings."),
        ),
        Occasion.OFFER: (
            _("I don’t do this often."),
            _("One offer. Here."),
            _("Don’t make me say it twice."),
        ),
        Occasion.ACCEPT: (_("Fine."), _("Hm. Fair."), _("Take it before I change my mind.")),
        Occasion.REFUSE: (_("No."), _("I like things where they are."), _("You woke me for that?")),
        Occasion.COUNTER: (
            _("More honey."),
            _("Not like that. Like this."),
            _("This, or I go back to sleep."),
        ),
        Occasion.QUOTE: (
            _("Hm. Don’t want to. But."),
            _("It’ll cost you."),
            _("I’ll say this once."),
        ),
        Occasion.MARKET: (
            _("Hm. Crowds."),
            _("Wrote something. Sat on it."),
            _("Wake me when they’re opened."),
        ),
        Occasion.WON: (_("Good. Bedtime."), _("Held on. It works."), _("Hm. That was nice.")),
        Occasion.LOST: (_("Wake me in spring."), _("I liked that stuff."), _("Hm. Well played.")),
    },
    "olive": {
        Occasion.HELLO: (
            _("Good evening. I’ve read the rules twice."),
            _("I brought my own pencil."),
            _("Don’t mind me. I’m only counting."),
        ),
        Occasion.PLEASED: (
            _("Just as I calculated."),
            _("That goes in the good column."),
            _("A very satisfying number."),
        ),
        Occasion.HURT: (
            _("That was statistically impolite."),
            _("I’ll need the red ink."),
            _("I must have dropped a digit."),
        ),
        Occasion.OFFER: (
            _("I’ve run the numbers for us both."),
            _("You’ll find this adds up."),
            _("A small proposal, with footnotes."),
        ),
        Occasion.ACCEPT: (
            _("The figures agree, and so do I."),
            _("Correct. I accept."),
            _("That balances nicely."),
        ),
        Occasion.REFUSE: (
            _("I checked it twice. No."),
            _("That doesn’t add up."),
            _("My ledger says otherwise."),
        ),
        Occasion.COUNTER: (
            _("I’ve corrected your arithmetic."),
            _("Allow me one amendment."),
            _("Carry the one, and you get this."),
        ),
        Occasion.QUOTE: (
            _("I have the figure right here."),
            _("I had it valued this morning."),
            _("To the nearest buck, then."),
        ),
        Occasion.MARKET: (
            _("My answer is sealed, and checked twice."),
            _("I have a theory about each of your envelopes."),
            _("That took three pages of working."),
        ),
        Occasion.WON: (
            _("And under budget, too."),
            _("The sums came out."),
            _("I’ll show my work, if you like."),
        ),
        Occasion.LOST: (
            _("A rounding error, surely."),
            _("Fascinating. I’ll take notes."),
            _("Back to the ledger."),
        ),
    },
}
