# hook-client.pl LAUNCHER STAMP JAVA-COMMAND...: delivers a hook to a running daemon, in a quarter of
# the time that a JVM needs to start. Everything else is left to the Java client, which this process
# then becomes. base/wire describes the protocol, and HookRun the deadline.
use strict;

my ($launcher, $stamp, $java, @java_args) = @ARGV;
my ($first) = grep { $java_args[$_] eq 'hook' } 0 .. $#java_args;
my @args = @java_args[$first .. $#java_args];

sub become_java {
  exec {$java} $java, @_;
  exit 0;
}

my $home = $ENV{RECOLLECT_HOME} || "$ENV{HOME}/.recollect";
my $address = "$home/run/daemon.sock";
my $deadline = $ENV{RECOLLECT_HOOK_TIMEOUT_MS} // 800;
my $usual = $address =~ m{^/} && $address !~ m{/\.\./} && length $address <= 100 && !-l $address && -S _
  && $deadline =~ /^[1-9][0-9]{0,8}\z/ && ($ENV{RECOLLECT_DAEMON} // 'on') eq 'on'
  && !-t STDIN && !grep { $_ eq '--help' || $_ eq '-h' } @args;
become_java(@java_args) unless $usual && eval { require Cwd; require Socket; require Time::HiRes };

my ($link, $accepted, $trouble);
my $input = '';

sub send_frame {
  my $frame = pack 'a N/a*', @_;
  substr $frame, 0, syswrite($link, $frame) || die, '' while length $frame;
}

sub receive_bytes {
  my ($count, $bytes) = (shift, '');
  sysread $link, $bytes, $count - length $bytes, length $bytes or die while length $bytes < $count;
  return $bytes;
}

sub receive_frame {
  my ($kind, $length) = unpack 'a N', receive_bytes(5);
  return $kind, receive_bytes($length);
}

# Reads until the input ends, or pauses for longer than so many seconds.
sub read_input {
  my $pause = shift;
  while (select(my $stdin = "\1", undef, undef, $pause) > 0 && sysread STDIN, my $block, 1 << 16) {
    $input .= $block if length $input < 16 << 20;
  }
}

sub request {
  my %variables = %ENV;
  delete $variables{PERL_BADLANG};
  for my $name (map { /^RECOLLECT_SAVED_(.*)/ } keys %ENV) {
    $variables{$name} = delete $variables{"RECOLLECT_SAVED_$name"};
    delete $variables{$name} if $variables{$name} eq '';
  }
  my $client_id = sprintf '%08x%08x', rand 2**32, rand 2**32;
  return pack('N (N/a*)4 C3 N', 1, $stamp, $client_id, $launcher, Cwd::getcwd() // die, 0, 0, 0, 80)
    . pack('N (N/a*)*', scalar @args, @args)
    . pack('N (N/a*)*', scalar keys %variables, %variables);
}

sub exchange {
  socket $link, Socket::AF_UNIX(), Socket::SOCK_STREAM(), 0 or die;
  connect $link, Socket::pack_sockaddr_un($address) or die;
  send_frame('Q', request());
  (receive_frame())[0] eq 'A' or die;
  $accepted = 1;

  $trouble = 'the agent did not finish its input in time';
  read_input(undef);
  $trouble = 'the daemon did not answer in time';
  my ($reply, $sent) = ('', 0);
  while (my ($kind, $body) = receive_frame()) {
    return $body eq "\0" ? $reply : die if $kind eq 'X';
    $reply .= $body if $kind eq 'O';
    next unless $kind eq 'W';
    my $chunk = substr $input, $sent, 1 << 16;
    send_frame('I', $chunk);
    $sent += length $chunk;
  }
}

my $late;
$trouble = 'the daemon was starting or busy, and did not accept in time';
$SIG{PIPE} = sub { };
$SIG{ALRM} = sub { $late = 1; die };
my $reply = eval {
  Time::HiRes::alarm($deadline / 1000);
  exchange();
};
$SIG{ALRM} = sub { };
Time::HiRes::alarm(0);
if (defined $reply) {
  print $reply;
  exit 0;
}
become_java(@java_args) unless $accepted || $late;
$trouble = 'the daemon failed; see its log' unless $late;
read_input(0.01) unless $accepted;
become_java("-Drecollect.hook.trouble=$trouble", @java_args, $input =~ /"cursor_version"/ ? 'cursor' : ());
